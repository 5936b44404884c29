import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { markDone, summariesFor } from "../formats/task-list/mark-done";
import { UserError } from "../plan/user-error";
import { finishedTasks } from "../run/finished-tasks";
import type { Run } from "../run/run";

/** For a list that the result does not hold, once the run has landed. It can be repeated. */
export async function tickOnDisk(run: Run): Promise<void> {
  const { file, committed, tasks } = run.proposal.plan.taskList ?? {};
  if (!file || committed) return;
  const target = path.resolve(run.proposal.repos[0].dir, file);
  const finished = finishedTasks(run, run.contents.work.keys());
  if (finished.length === 0 || !existsSync(target)) return;
  try {
    if (!file.endsWith("/"))
      await writeFile(target, markDone(await readFile(target), finished, tasks));
    else {
      for (const [name, text] of summariesFor(await readdir(target), finished))
        await writeFile(path.join(target, name), text, { flag: "wx" });
    }
  } catch (error) {
    throw new UserError(
      `The work is on your branch, but ${file} could not be ticked. ${(error as Error).message}\nPut that right, and land again.`,
    );
  }
}
