import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { readPlan } from "../formats/read-plan";
import { findAgain, type Named } from "../formats/task-list/find-again";
import { markDone, summariesFor } from "../formats/task-list/mark-done";
import { UserError } from "../plan/user-error";
import { finishedTasks } from "../run/finished-tasks";
import type { Run } from "../run/run";

/**
 * For a list that the result does not hold, once the run has landed. It can be repeated. Returns the
 * titles of the finished tasks that it could not mark, if there are any.
 */
export async function tickOnDisk(run: Run): Promise<string[] | undefined> {
  const { file, committed, tasks } = run.proposal.plan.taskList ?? {};
  if (!file || committed) return undefined;
  const target = path.resolve(run.proposal.repos[0].dir, file);
  const finished = finishedTasks(run, run.contents.work.keys());
  const titlesOf = (some: Named[]): string[] | undefined =>
    some.length > 0 ? some.map(({ title }) => title) : undefined;
  if (finished.length === 0 || !existsSync(target)) return titlesOf(finished);
  try {
    if (file.endsWith("/")) {
      for (const [name, text] of summariesFor(await readdir(target), finished))
        await writeFile(path.join(target, name), text, { flag: "wx" });
      return undefined;
    }
    const marked = markDone(await readFile(target), finished, tasks);
    await writeFile(target, marked);
    const now = readPlan(new TextDecoder().decode(marked)).plan?.taskList?.tasks ?? [];
    const done = now.filter((task) => task.done);
    const ids = new Set(findAgain(tasks ?? [], done, now).map(({ id }) => id));
    return titlesOf(finished.filter(({ id }) => !ids.has(id)));
  } catch (error) {
    throw new UserError(
      `The work is on your branch, but ${file} could not be ticked. ${(error as Error).message}\nPut that right, and land again.`,
    );
  }
}
