// Wavegate marks a list's tasks as done, never a worker. The marks are part of each merge, so
// whatever takes a merge back takes them back too.
import { markDone, summariesFor } from "../formats/task-list/mark-done";
import type { Applied } from "../git/additions";
import { commitTree, overlay, withTree, type RawChange } from "../git/commits";
import { git, gitFields, readable, runGit } from "../git/git";
import { inStore, type Repo } from "../git/repository";
import { CURRENT_REPO } from "../plan/plan";
import type { ListedTask } from "../plan/task-list";
import type { Heads } from "../plan/work";
import { newestMerge } from "../run/additions/addition";
import { finishedTasks, type FinishedTask } from "../run/finished-tasks";
import { headOf, type RunRepo } from "../run/proposal";
import type { Run } from "../run/run";
import type { Stage } from "../run/stages";
import { plural } from "../text/plural";

/** `heads`, with one more commit if the list is in them and the stage has finished tasks of it. */
export async function withTicks(run: Run, stage: Stage, heads: Heads): Promise<Heads> {
  const { file, committed, tasks } = run.proposal.plan.taskList ?? {};
  const finished = finishedTasks(
    run,
    stage.nodes.map(({ id }) => id),
  );
  if (!file || !committed || finished.length === 0) return heads;

  const [repo] = run.proposal.repos;
  const parent = headOf(heads);
  const tree = await overlay(repo, parent, await marksOn(repo, parent, file, finished, tasks));
  const message = [
    `Mark ${plural(finished.length, "task")} as done in ${file}`,
    "",
    ...finished.map(({ id, title }) => `- ${id}: ${title.slice(0, 200)}`),
    "",
    `Wavegate-Run: ${run.id}`,
  ].map((line) => line.replace(/\p{Cc}+/gu, " "));
  const commit = await commitTree(repo, { tree, parent, message: message.join("\n") });
  return { ...heads, [CURRENT_REPO]: commit };
}

/**
 * Git takes a line that was written beside a tick for a conflict. Where marks are all that the run
 * has done to the list since `known`, they are made again on the list that was brought in.
 */
export async function withTicksAgain(
  run: Run,
  repo: RunRepo,
  { known, onto }: { known: string; onto: string },
  applied: Applied,
): Promise<Applied> {
  const { file, tasks } = run.proposal.plan.taskList ?? {};
  if (!file || repo.name !== CURRENT_REPO || !applied.conflicts.includes(file)) return applied;
  const finished = finishedTasks(run, newestMerge(run).contents.work.keys());
  const [before, ours, theirs] = await Promise.all(
    [known, onto, applied.theirs].map(
      async (commit) => (await marksOn(repo, commit, file, finished, tasks))[0],
    ),
  );
  if (!ours || !theirs || ours.blob !== before?.blob) return applied;
  return {
    ...applied,
    commit: await withTree(repo, applied.commit, await overlay(repo, applied.commit, [theirs])),
    conflicts: applied.conflicts.filter((path) => path !== file),
  };
}

async function marksOn(
  repo: Repo,
  commit: string,
  file: string,
  finished: FinishedTask[],
  listed?: ListedTask[],
): Promise<RawChange[]> {
  const options = { ...inStore(repo), encoding: "latin1" } as const;
  const write = async (name: string, mode: string, bytes: Uint8Array): Promise<RawChange> => {
    const input = Buffer.from(bytes).toString("latin1");
    const blob = await git(["hash-object", "-w", "--stdin"], { ...options, input });
    return { path: name, rawPath: Buffer.from(name).toString("latin1"), status: "M", mode, blob };
  };
  const entries = await gitFields(["ls-tree", "-z", "--full-tree", commit, "--", file], options);
  if (file.endsWith("/")) {
    const names = entries.map((entry) => readable(entry.slice(entry.lastIndexOf("/") + 1)));
    return Promise.all(
      summariesFor(names, finished).map(([name, text]) =>
        write(file + name, "100644", Buffer.from(text)),
      ),
    );
  }
  // A task may have been to archive the list.
  const [mode, type, blob = ""] = entries[0]?.split(/\s/) ?? [];
  if (!mode || type !== "blob") return [];
  const { stdout } = await runGit(["cat-file", "blob", blob], options);
  return [await write(file, mode, markDone(Buffer.from(stdout, "latin1"), finished, listed))];
}
