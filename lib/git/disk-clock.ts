// Time by the file system's own clock, which may be another machine's.
import { appendFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** File times advance in ticks of a few milliseconds. */
const TICK_MS = 2;
const MAX_TICKS = 8;

/** Writes `file`, and returns the whole milliseconds that it was dated with. */
export function diskTime(file: string): number {
  appendFileSync(file, ".");
  return Math.floor(statSync(file).mtimeMs);
}

/** The same, once that is later than `ms`. It does not wait for a disk that counts in seconds. */
export async function diskTimeAfter(file: string, ms: number): Promise<number> {
  for (let tick = 0; ; tick++) {
    const now = diskTime(file);
    if (now > ms || tick === MAX_TICKS) return now;
    await sleep(TICK_MS);
  }
}
