import { listed } from "../../text/list";
import type { Findings } from "../findings";
import type { Task, WrittenList } from "./task";

/** The tasks as listed, except that none comes before one that it depends on. */
export function inWorkingOrder(
  { tasks, exactDependencies }: WrittenList,
  findings: Findings,
): Task[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const report = (code: string, { line }: Task, message: string, remedy: string): void =>
    findings[exactDependencies ? "error" : "warn"](code, { line: line ?? 1 }, message, remedy);
  const ordered = new Set<Task>();

  // Without recursion, since a chain can be as long as the list.
  for (const first of tasks) {
    const path = new Map([[first, 0]]);
    const stack = [first];
    for (let task = stack.at(-1); task; task = stack.at(-1)) {
      const at = path.get(task) ?? 0;
      const id = task.done || ordered.has(task) ? undefined : task.dependsOn[at];
      path.set(task, at + 1);
      const needed = id === undefined ? undefined : byId.get(id);
      if (id === undefined) {
        ordered.add(task);
        path.delete(task);
        stack.pop();
      } else if (!needed) {
        const message = `Task ${task.id} depends on ${id}, which is not in the list.`;
        findings.warn(
          "DEPENDS-OUTSIDE",
          { line: task.line ?? 1 },
          message,
          "Correct or remove it.",
        );
      } else if (needed !== task && path.has(needed)) {
        const loop = stack.slice(stack.indexOf(needed)).map((member) => member.id);
        const message = `These tasks depend on each other: ${listed(loop)}.`;
        report("DEPENDS-CYCLE", task, message, "Remove one dependency of the loop.");
      } else if (needed !== task && !needed.done && !ordered.has(needed)) {
        path.set(needed, 0);
        stack.push(needed);
      }
    }
  }
  return [...ordered];
}
