const LINE = /^(\S+)\s+(\d+(?:\.\d\d)?)\s+(.+)$/;

export function parseExpenses(text) {
  return text.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    const [, payer, amount, label] = LINE.exec(line.trim()) ?? [];
    if (!payer) throw new Error(`Line ${index + 1} is not "payer amount label".`);
    return { payer, cents: Math.round(amount * 100), label };
  });
}
