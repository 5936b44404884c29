import { addMergesAndGates } from "../../plan/gates";
import type { Plan } from "../../plan/plan";
import { leavesRepository, normalisePath } from "../../plan/scope";
import { planWaves } from "../../plan/waves";
import type { Findings } from "../findings";
import { emptyPlan, type ReadOptions } from "../reading";
import { readChecklist } from "./checklist";
import { findAgain } from "./find-again";
import { readPhase } from "./gsd";
import { readHeaded } from "./headed";
import { inWorkingOrder } from "./order";
import { plain, type Outline } from "./outline";
import { nameFor } from "./sections";
import { withOwnIds, type Task, type WrittenList } from "./task";
import { warnOfStruckOut, warnOfUnrun } from "./unrun";
import { workersFor } from "./workers";

const LONGEST_PATH = 1_024;

export function readMarkdownList(outline: Outline): WrittenList {
  const title = outline.headings.find(({ level }) => level === 1)?.text;
  return {
    ...(readHeaded(outline) ?? readChecklist(outline)),
    title: title && plain(title.slice(0, 200)),
  };
}

export function readMarkdown(outline: Outline, findings: Findings, options: ReadOptions): Plan {
  const list = readMarkdownList(outline);
  warnOfUnrun(outline, list.tasks, findings);
  warnOfStruckOut(list.tasks, findings);
  return planFromList("markdown", list, findings, options);
}

export function readGsd(text: string, findings: Findings, options: ReadOptions): Plan {
  const { truths, withPerson, ...list } = readPhase(text, findings);
  const plan = planFromList("gsd", list, findings, options);
  const open = list.tasks.flatMap(({ id, done }) => (done ? [] : id));
  plan.dossier.acceptance = open.flatMap((id) => truths.get(id) ?? []);
  for (const task of plan.taskList?.tasks ?? [])
    task.hasStepForPerson = withPerson.includes(task.id) || undefined;
  return plan;
}

/** The one graph, from a list of any kind. */
export function planFromList(
  format: Plan["format"],
  list: WrittenList,
  findings: Findings,
  { path, begun, worked }: ReadOptions,
): Plan {
  const written = withOwnIds(list.tasks);
  const kept = new Set(worked && findAgain(written, worked.tasks, worked.among));
  const tasks = written.map((task) => ({
    ...task,
    done: task.done && !kept.has(task),
    files: ownable(task, path, findings),
  }));
  const workers = workersFor(inWorkingOrder({ ...list, tasks }, findings), path ? [path] : []);
  const nodeOf = new Map(
    workers.flatMap(({ node, tasks }) => tasks.map(({ id }) => [id, node.id])),
  );
  const nodes = planWaves(
    workers.map(({ node }) => node),
    Infinity,
    begun,
  );
  const name = folderName(path) ?? nameFor(list.title ?? "");
  return {
    ...emptyPlan(format, name),
    title: list.title ?? name,
    nodes: addMergesAndGates(nodes),
    taskList: {
      tasks: tasks.map(({ id, title, line, done, files }) => ({
        id,
        title,
        line,
        done,
        files,
        node: nodeOf.get(id) ?? null,
      })),
      context: list.context,
      waits: workers.flatMap(({ node, reason }) =>
        node.deps.length > 0 ? { node: node.id, reason } : [],
      ),
    },
  };
}

/** A `tasks.md` is known by its folder, as its tool names it. */
function folderName(path = ""): string | undefined {
  return /([^/]+)\/(tasks\.md)?$/.exec(path)?.[1];
}

/** Wavegate ticks the list, so no worker owns it. */
function ownable(
  { id, files, line, done }: Task,
  list: string | undefined,
  findings: Findings,
): string[] {
  return [...new Set(files.map(normalisePath))].filter((path) => {
    if (path === list) return false;
    if (
      path &&
      path.length <= LONGEST_PATH &&
      !/[\p{Cc}\uFFFD]/u.test(path) &&
      !leavesRepository(path)
    )
      return true;
    const message = `Task ${id} names ${path.slice(0, 200)}, which no worker can own, so it is left out.`;
    const remedy = "If the task changes it, write its path from the repository's root.";
    if (!done) findings.warn("PATH-OUTSIDE", { line: line ?? 1 }, message, remedy);
    return false;
  });
}
