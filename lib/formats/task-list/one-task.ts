// A single task, as a person typed it. Its first line says so, since the rest may look like anything.
import { addMergesAndGates } from "../../plan/gates";
import { headline } from "../../plan/headline";
import { CURRENT_REPO, type Plan, type Scope } from "../../plan/plan";
import { wholeRepository } from "../../plan/protected";
import { leavesRepository, normalisePath } from "../../plan/scope";
import { emptyPlan, stated } from "../reading";
import { Unreadable } from "../source/limits";
import { pathsInProse } from "./paths";

const MARK = /^<!-- Wavegate: one task(?:, for (https?:\/\/\S+))? -->[ \t]*(?:\n|$)/;
const WORKER = "task";

export function oneTaskText(task: string, issue?: string): string {
  return `<!-- Wavegate: one task${issue ? `, for ${issue}` : ""} -->\n\n${task.trim()}\n`;
}

export function isOneTask(text: string): boolean {
  return MARK.test(text);
}

export function readOneTask(text: string): Plan {
  const [mark = "", issue] = MARK.exec(text) ?? [];
  const task = text.slice(mark.length).trim();
  if (!task) throw new Unreadable("SCHEMA", "The task is empty.", "Say what should be done.");
  // An issue's author is not the person, and cannot open a protected path by naming it.
  const named = [...new Set(issue ? [] : pathsInProse(task).map(normalisePath))]
    .filter((path) => path && !leavesRepository(path))
    .map((path): Scope => ({ repo: CURRENT_REPO, path, syntax: "path" }));
  const title = headline({ task, id: "" }) || "One task";
  return stated({
    ...emptyPlan("task", title),
    issue,
    nodes: addMergesAndGates([
      {
        id: WORKER,
        kind: "agent",
        declared: true,
        role: "builder",
        wave: 1,
        deps: [],
        task,
        owns: [wholeRepository(), ...named],
        where: "worktree",
      },
    ]),
  });
}
