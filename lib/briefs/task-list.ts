import type { Plan, PlanNode } from "../plan/plan";
import { bullets, fenced, paragraphs } from "../text/markdown";

/** What a worker is told about the list that its tasks come from. */
export function listSections({ taskList }: Plan, node: PlanNode): [string, string | undefined][] {
  if (!taskList) return [];
  const { tasks, context, file = "the list", documents = [] } = taskList;
  const own = tasks.filter((task) => task.node === node.id);
  const marking = file.endsWith("/")
    ? `Write no SUMMARY.md and change nothing in ${file}, whatever your task says: Wavegate writes the summary from the notes of your report.`
    : `Leave ${file} as it is, whatever it says: Wavegate marks your tasks as done once they have merged.`;
  const withPerson = own.some(({ hasStepForPerson }) => hasStepForPerson)
    ? "A step for a person happens after your wave. Do not wait for it: do all the rest, and say in your notes what they should do or check."
    : undefined;
  return [
    [
      "Your part of the task list",
      paragraphs(
        bullets(own.map(({ id, title }) => `${id}: ${title}`)),
        'Report "complete" only if every one of your tasks is done.',
        marking,
        withPerson,
      ),
    ],
    ["The list's text outside its tasks", fenced(context)],
    [
      "Documents that go with the list",
      documents.length > 0
        ? paragraphs(
            "They are in your worktree. Read those that bear on your tasks first.",
            bullets(documents.map(({ path }) => path)),
          )
        : "",
    ],
  ];
}
