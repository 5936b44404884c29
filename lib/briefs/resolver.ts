import type { Limits } from "../plan/budget";
import type { Plan } from "../plan/plan";
import { bullets, document, paragraphs } from "../text/markdown";
import { handIn } from "./design";
import { describeLimits } from "./surroundings";

export interface ConflictFacts {
  /** What the lower side of each conflict is. */
  incoming: "update" | "edit";
  files: string[];
  /** The tasks of the workers that changed those files. */
  tasks: { node: string; task: string }[];
  /** The commits of the two sides, in the repository in which the worker starts. */
  ours: string;
  theirs: string;
  limits: Limits;
}

const SIDES = {
  update: "what has been committed to the base branch since",
  edit: "an edit that a person made by hand",
};

const RULES = `Change only the files listed as yours. If you change any other, none of your work is used. Leave no conflict marker. Add nothing that neither side has, unless the two need it to work together. You need not commit.`;

export function resolverBrief(plan: Plan, facts: ConflictFacts): string {
  const { incoming, files, tasks, ours, theirs, limits } = facts;
  return document(`${plan.title}: resolve the conflicts`, [
    [
      "Task",
      paragraphs(
        `The files below hold git's conflict markers. The upper side is the work on "${plan.title}", and the lower side is ${SIDES[incoming]}. Keep what both sides meant.`,
        `A file without markers is binary, or was deleted or moved by one side. Leave it as it should end up. Read a side with "git show ${ours}:FILE" (upper) or "git show ${theirs}:FILE" (lower).`,
      ),
    ],
    ["Your files", bullets(files)],
    [
      "What the upper side was for",
      paragraphs(...tasks.map(({ node, task }) => `### ${node}\n\n${task}`)),
    ],
    ["Checks on your resolution", bullets(plan.checks.map(({ command }) => command))],
    ["Your ceilings", describeLimits(limits)],
    [
      "Rules",
      paragraphs(
        RULES,
        handIn(
          `a report as JSON: {"status": "complete" or "blocked", "notes": what you kept of each side}`,
        ),
      ),
    ],
  ]);
}
