// Git compares times by the second. So whenever it writes an index, it first reads each file that
// is no older than that index, which after a checkout is most of them. A later date spares it that.
import { lstatSync, statSync, utimesSync } from "node:fs";

export const secondOf = (ms: number): number => Math.floor(ms / 1000);

/** Whether git can tell a change to `file` without reading it. */
export function showsInTimes(index: string, file: Buffer): boolean {
  try {
    return secondOf(lstatSync(file).ctimeMs) > secondOf(statSync(index).ctimeMs);
  } catch {
    // It is gone.
    return true;
  }
}

/** Until git next writes it. Only for an index that a look has just found to hide no change. */
export function trustIndex(index: string): void {
  const later = secondOf(Date.now()) + 1;
  utimesSync(index, later, later);
}

/** The index then has its old date again, so git doubts all that it doubted before. */
export async function trustingIndex<T>(index: string, command: () => Promise<T>): Promise<T> {
  const { atime, mtimeMs } = statSync(index);
  trustIndex(index);
  try {
    return await command();
  } finally {
    utimesSync(index, atime, secondOf(mtimeMs));
  }
}
