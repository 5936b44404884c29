// An IMPL document that was made from a task list says which agent does each of its tasks.
import type { Plan } from "../../plan/plan";
import { leavesRepository, normalisePath } from "../../plan/scope";
import type { TaskList } from "../../plan/task-list";
import { listed } from "../../text/list";
import type { Findings } from "../findings";
import type { ReadOptions } from "../reading";
import { entriesOf, present } from "../shape";
import type { Impl } from "./schema";

const AT = { path: ["task_list"] };

export function readCoveredList(
  impl: Impl,
  findings: Findings,
  { listAt }: ReadOptions,
): Plan["taskList"] {
  if (impl.task_list === undefined || impl.verdict === "NOT_SUITABLE" || !listAt) return undefined;
  const file = normalisePath(impl.task_list);
  const list = leavesRepository(file) ? undefined : listAt(file);
  if (!list) {
    const message = `${file} is not a task list in this repository.`;
    findings.error("TASK-LIST", AT, message, 'Correct "task_list", or remove it to tick no list.');
    return undefined;
  }
  const nodeOf = coverage(impl, list, file, findings);
  const missing = list.tasks.flatMap(({ id, done }) => (done || nodeOf.has(id) ? [] : id));
  if (missing.length > 0) {
    const message = `No agent covers these open tasks of ${file}: ${listed(missing, 200)}.`;
    findings.error("TASK-UNCOVERED", AT, message, 'Name each under "covers" of one agent.');
  }
  const tasks = list.tasks.map((task) => ({ ...task, node: nodeOf.get(task.id) ?? null }));
  return { tasks, context: list.context, waits: [], file };
}

function coverage(
  impl: Impl,
  { tasks }: TaskList,
  file: string,
  findings: Findings,
): Map<string, string> {
  const known = new Map(tasks.map((task) => [task.id, task]));
  const nodeOf = new Map<string, string>();
  for (const [wave, { agents }] of entriesOf(impl.waves)) {
    for (const [index, { id: node = "", covers }] of entriesOf(agents)) {
      const at = { path: ["waves", wave, "agents", index, "covers"], node };
      const own = [...new Set(present(covers))];
      for (const id of own) {
        const other = nodeOf.get(id);
        if (!known.has(id)) {
          const message = `${node} covers ${id}, which is not a task of ${file}.`;
          findings.error("TASK-UNKNOWN", at, message, "Use the ids of the list's open tasks.");
        } else if (other !== undefined) {
          const message = `${other} and ${node} both cover ${id}.`;
          findings.error("TASK-TWICE", at, message, "Leave it to the one that finishes it.");
        } else if (!known.get(id)?.done) nodeOf.set(id, node);
      }
      const done = own.filter((id) => known.get(id)?.done);
      if (done.length > 0) {
        const message = `${node} covers ${listed(done)}, which ${file} marks as done.`;
        findings.warn("TASK-DONE", at, message, "Make sure that the work is still wanted.");
      }
    }
  }
  return nodeOf;
}
