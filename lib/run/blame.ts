/**
 * The smallest set of changes that fails a check, given that all of them together fail it and none
 * of them does not. Each culprit costs one bisection and one confirming run: at most four runs to
 * name one change among eight.
 */
export async function findCulprits<Change>(
  changes: readonly Change[],
  fails: (subset: Change[]) => Promise<boolean>,
): Promise<Change[]> {
  let suspects = [...changes];
  let culprits: Change[] = [];

  while (suspects.length > 0) {
    let passing = 0;
    let failing = suspects.length;
    while (failing - passing > 1) {
      const middle = Math.floor((passing + failing) / 2);
      if (await fails([...suspects.slice(0, middle), ...culprits])) failing = middle;
      else passing = middle;
    }
    culprits = [...suspects.slice(passing, failing), ...culprits];
    suspects = suspects.slice(0, passing);
    if (suspects.length > 0 && (await fails(culprits))) break;
  }
  return culprits;
}
