import { mkdir } from "node:fs/promises";
import { entrySchema, type Entry } from "../run/events";
import { fold } from "../run/fold";
import type { Run } from "../run/run";
import { Log, type Unstamped } from "./log";
import { runFolder } from "./paths";

export { stamp } from "./log";
export type Draft = Unstamped<Entry>;

const log = new Log("run", entrySchema, fold);
export const { entries: readEntries, read: readRun, append } = log;

/** `null` when the id is taken. */
export async function createRun(id: string, draft: Draft): Promise<Run | null> {
  const run = await log.create(id, draft);
  if (run) await mkdir(runFolder(id), { recursive: true, mode: 0o700 });
  return run;
}
