import { balancesOf } from "./balances.js";
import { formatCents } from "./money.js";
import { parseExpenses } from "./parse.js";
import { settle } from "./settle.js";

export function report(text, currency) {
  const expenses = parseExpenses(text);
  const total = expenses.reduce((sum, { cents }) => sum + cents, 0);
  const transfers = settle(balancesOf(expenses)).map(
    ({ from, to, cents }) => `${from} pays ${to} ${formatCents(cents, currency)}`,
  );
  return [`Total: ${formatCents(total, currency)}`, ...transfers].join("\n");
}
