/** The first shares take the spare cents, so that none is lost to rounding. */
export function splitEvenly(cents, people) {
  const share = Math.floor(cents / people);
  const spare = cents - share * people;
  return Array.from({ length: people }, (_, index) => share + (index < spare ? 1 : 0));
}
