import type { Report } from "../plan/report";
import type { ListedTask } from "../plan/task-list";
import { changedPaths, hasSucceeded, latestOutcome } from "./node-run";
import { nodeRun, type Run } from "./run";

export interface FinishedTask extends ListedTask {
  report?: Report;
  changed: string[];
}

/** The tasks of the plan's list that these nodes have done. A dropped node has done none. */
export function finishedTasks(run: Run, nodes: Iterable<string>): FinishedTask[] {
  const among = new Set(nodes);
  return (run.proposal.plan.taskList?.tasks ?? []).flatMap((task) => {
    const record = task.node !== null && among.has(task.node) && nodeRun(run, task.node);
    if (!record || !hasSucceeded(record)) return [];
    const changed = changedPaths(record).map(({ path }) => path);
    return { ...task, report: latestOutcome(record)?.report, changed };
  });
}

/** Those whose work the run would lose, were an amendment to take them for done. */
export function workedTasks(run: Run): { tasks: ListedTask[]; among: ListedTask[] } {
  const among = run.proposal.plan.taskList?.tasks ?? [];
  return { tasks: finishedTasks(run, run.nodes.keys()), among };
}

/** The uncommitted documents that a worker is given, but for those that the run has changed. */
export function documentsToPlace(run: Run): { path: string; text: string }[] {
  const changed = new Set(
    [...run.nodes.values()]
      .filter(({ state }) => state !== "skipped")
      .flatMap((record) => changedPaths(record).map(({ path }) => path)),
  );
  return (run.proposal.plan.taskList?.documents ?? []).flatMap(({ path, text }) =>
    text === undefined || changed.has(path) ? [] : { path, text },
  );
}
