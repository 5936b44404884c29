export function bullets(items: string[]): string {
  return items.map((item) => `- ${item.trim().replaceAll("\n", "\n  ")}`).join("\n");
}

export function paragraphs(...parts: (string | undefined)[]): string {
  return parts.flatMap((part) => part?.trimEnd() || []).join("\n\n");
}

/** A title, and a heading for each section that has something to say. */
export function document(title: string, sections: [string, string | undefined][]): string {
  const parts = sections.map(([heading, body]) => body && paragraphs(`## ${heading}`, body));
  return `${paragraphs(`# ${title}`, ...parts)}\n`;
}

function ticksAround(text: string, atLeast: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(atLeast, longest + 1));
}

export function fenced(code: string): string {
  const fence = ticksAround(code, 3);
  return code.trim() && `${fence}\n${code.trimEnd()}\n${fence}`;
}

export function inlineCode(text: string): string {
  const ticks = ticksAround(text, 1);
  const padding = ticks.length > 1 ? " " : "";
  return ticks + padding + text.replace(/\p{Cc}+/gu, " ") + padding + ticks;
}

export function table(head: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return rows.length === 0 ? "" : [head, head.map(() => "---"), ...rows].map(line).join("\n");
}
