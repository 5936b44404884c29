import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { identify, isAlive, type ProcessId } from "./identity";

const activitySchema = z.object({
  /** The node that it runs for, or the purpose of the checks. */
  owner: z.object({ kind: z.enum(["node", "checks"]), name: z.string() }),
  /** `install`, `set-up`, or a check's id. */
  step: z.string(),
  command: z.string(),
  since: z.number(),
  process: z.object({ pid: z.number(), startedAt: z.string() }),
});
/** A command that is running now. It is for showing only, so losing one is no failure. */
export type Activity = z.infer<typeof activitySchema>;

export interface Noticeboard {
  file: string;
  owner: Activity["owner"];
}

let self: ProcessId | undefined;

/** Lets other processes see that a command runs, for as long as `work` lasts. */
export async function announced<Result>(
  board: Noticeboard | undefined,
  what: Pick<Activity, "step" | "command">,
  work: () => Promise<Result>,
): Promise<Result> {
  if (!board) return work();
  self ??= identify(process.pid);
  const activity: Activity = { ...what, owner: board.owner, since: Date.now(), process: self };
  await mkdir(path.dirname(board.file), { recursive: true, mode: 0o700 })
    .then(() => writeFile(board.file, JSON.stringify(activity), { mode: 0o600 }))
    .catch(() => undefined);
  try {
    return await work();
  } finally {
    await rm(board.file, { force: true }).catch(() => undefined);
  }
}

/** Without those that a killed process left, or that are half written. */
export async function activitiesIn(folder: string): Promise<Activity[]> {
  const names = await readdir(folder).catch(() => []);
  const read = names.map((name) =>
    readFile(path.join(folder, name), "utf8")
      .then((text) => [activitySchema.parse(JSON.parse(text))])
      .catch(() => []),
  );
  return (await Promise.all(read)).flat().filter((activity) => isAlive(activity.process));
}
