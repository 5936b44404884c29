/** Keeps fractions of a cent, or a passed cap would read as "$0.10 of $0.10". */
export function exactUsd(usd: number): string {
  return `$${usd.toFixed(6).replace(/0{1,4}$/, "")}`;
}
