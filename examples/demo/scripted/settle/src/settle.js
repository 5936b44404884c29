export function settle(balances) {
  const open = [...balances].map(([person, cents]) => ({ person, cents }));
  const transfers = [];
  for (;;) {
    open.sort((a, b) => a.cents - b.cents);
    const [debtor, creditor] = [open[0], open.at(-1)];
    if (!debtor || debtor.cents >= 0 || creditor.cents <= 0) return transfers;

    const cents = Math.min(-debtor.cents, creditor.cents);
    transfers.push({ from: debtor.person, to: creditor.person, cents });
    debtor.cents += cents;
    creditor.cents -= cents;
  }
}
