import { groupBy } from "../collections/group-by";
import type { Plan, PlanNode } from "../plan/plan";
import type { ListedTask, TaskList, WaitReason } from "../plan/task-list";
import { plural } from "./format";

/** One worker's share of a list. */
export interface ShareView {
  node: string;
  wave: number | null;
  tasks: ListedTask[];
  /** Why it waits, and what else a reviewer should know of it. */
  waits?: string;
  wholeRepository: boolean;
}

export interface ListView {
  shares: ShareView[];
  finished: ListedTask[];
  progress: string;
  /** When and where its tasks are marked as done. */
  marking?: string;
  documents: { path: string; uncommitted: boolean }[];
}

const WAITS: Record<WaitReason, string> = {
  "as-listed": "Waits because the list puts it later and does not mark it as parallel.",
  "unnamed-files": "Marked as parallel, but waits because it or its neighbour names no files.",
  "shared-file": "Marked as parallel, but waits because it shares a file with an earlier task.",
  dependency: "Waits for the tasks that it depends on.",
};

export const WHOLE_REPOSITORY =
  "Owns the whole repository, except protected paths that it does not name.";

export function ownsEverything({ owns }: PlanNode): boolean {
  return owns.some(({ path, except }) => path === "**" && except !== undefined);
}

export function describeWholeOwners(ids: string[]): string {
  const rest = "the whole repository, except protected paths that";
  return ids.length === 1
    ? `The worker ${ids[0]} owns ${rest} it does not name.`
    : `${ids.length} workers, each alone in its wave, own ${rest} they do not name.`;
}

export function progressOf(tasks: ListedTask[]): string {
  const done = tasks.filter((task) => task.done).length;
  return `${done} of ${plural(tasks.length, "task")} done`;
}

function markingOf({ file, committed }: TaskList): string | undefined {
  if (!file) return undefined;
  const what = file.endsWith("/")
    ? "writes a summary for each plan that merges"
    : "marks the tasks that merge as done";
  return committed
    ? `Wavegate ${what}, in ${file}, as part of the result.`
    : `${file} is not committed as it stands, so Wavegate ${what} in your own copy, on landing.`;
}

export function listView({ taskList, nodes }: Plan): ListView | null {
  if (!taskList) return null;
  const { tasks, waits, documents = [] } = taskList;
  const tasksOf = groupBy(tasks, ({ node }) => node);
  const reasons = new Map(waits.map(({ node, reason }) => [node, WAITS[reason]]));
  return {
    shares: nodes
      .filter(({ id }) => tasksOf.has(id))
      .map((node) => ({
        node: node.id,
        wave: node.wave,
        tasks: tasksOf.get(node.id) ?? [],
        waits: reasons.get(node.id),
        wholeRepository: ownsEverything(node),
      })),
    finished: tasks.filter(({ done }) => done),
    progress: progressOf(tasks),
    marking: markingOf(taskList),
    documents: documents.map(({ path, text }) => ({ path, uncommitted: text !== undefined })),
  };
}

export function isOpenList(plan: Plan | null): boolean {
  return plan?.format !== "impl" && (plan?.taskList?.tasks.some(({ done }) => !done) ?? false);
}
