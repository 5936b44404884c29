import { formatCents } from "./money.js";

export function report(text) {
  const amounts = text.match(/\d+(\.\d\d)?/g) ?? [];
  const total = amounts.reduce((sum, amount) => sum + Math.round(amount * 100), 0);
  return `Total: ${formatCents(total)}`;
}
