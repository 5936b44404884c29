import { acceptanceOf } from "../plan/design/acceptance";
import type { Limits } from "../plan/budget";
import { stepOf } from "../plan/design/authored-step";
import { withoutGitFacts } from "../plan/design/result-schema";
import type { RepoPath } from "../plan/outcome";
import { CURRENT_REPO, type Plan, type PlanNode } from "../plan/plan";
import { callersOf, describeWire } from "../plan/wiring";
import type { WorkerKind } from "../plan/worker-choice";
import type { Candidate } from "../run/design/swarm";
import { listed } from "../text/list";
import { bullets, document, fenced, paragraphs } from "../text/markdown";
import {
  authorBrief,
  describeInputs,
  feedbackSections,
  handIn,
  refereeBrief,
  type Feedback,
  type Input,
} from "./design";
import {
  describeChecks,
  describeGoal,
  describeLimits,
  describeWorkplace,
  type Workplace,
} from "./surroundings";
import { listSections } from "./task-list";

export interface EarlierWork {
  node: string;
  wave: number | null;
  dropped: boolean;
  files: RepoPath[];
  notes?: string;
  deviations: string[];
}

/** What a run adds to a brief. Before the run there is nothing to add. */
export interface BriefContext extends Feedback {
  earlier: EarlierWork[];
  granted: RepoPath[];
  /** What a policy lets it take besides. */
  claimRules?: string;
  /** The worktree already holds this node's own earlier work. */
  continues: boolean;
  /** Files in which that work conflicts with what has merged since. */
  conflicts?: RepoPath[];
  /** The worktree holds a person's edits, or an update from the base, made at its wave's gate. */
  seesAdditions?: boolean;
  inputs?: Input[];
  worker?: WorkerKind;
  /** The commit at which the run began. */
  base?: string;
  /** Present when the brief is for a swarm's referee. */
  candidates?: Candidate[];
  /** Repository name to the name of its worktree's folder. */
  labels: Record<string, string>;
  workplace?: Workplace;
  /** What this attempt may still spend. */
  limits?: Limits;
  /** Its session holds an earlier brief under the same proposal. */
  remembers?: boolean;
}

export const FIRST_ATTEMPT: BriefContext = {
  earlier: [],
  granted: [],
  continues: false,
  labels: {},
};

const FILES_LISTED = 30;

/** Sections that only an amendment changes, or that a continued session has seen being said. */
const REMEMBERED = [
  "Said before, and dealt with",
  "The overall goal",
  "The problem",
  "Interface contracts",
  "Scaffold files",
  "Known issues",
];

const RULES = `Other workers are changing other files at the same time. Change only the files listed as yours: any other change blocks the wave until a person decides on it. If you need another file, leave it alone and name it under "out_of_scope_deps" in your report. You need not commit.`;

const CONFLICTS = `Other work has since changed these files too. Keep what both sides meant, and remove git's conflict markers: yours is the lower side. Where there are no markers, as in a binary or deleted file, your version has replaced the other.`;

const ADDITIONS = `The worktree also holds a person's edits, or newer commits of the base branch, perhaps in your own files. Read a file again before you change it, and keep those changes unless you are told otherwise.`;

const REPORT = handIn(
  `a report as JSON: {"status": "complete", "partial" or "blocked", "notes": what you did and what the next worker should know}. When the status is not complete, add "failure_type": transient, fixable, timeout, needs_replan or escalate. If you departed from an interface contract, add "interface_deviations": [{"description": …}]`,
);

const RULES_BY_PLACE = {
  worktree:
    "Change only the files listed as yours: any other change blocks the run until a person decides on it. You need not commit.",
  primary:
    "This is a checkout of the result so far. Any change to a file that is not yours blocks the run until a person decides on it.",
  scratch:
    "This is an export of the result so far, outside the repository. Nothing that you change is kept.",
};

/** The repository in whose worktree a node starts: the first in which it owns files. */
export function homeRepo(node: PlanNode): string {
  return node.owns[0]?.repo ?? CURRENT_REPO;
}

/** Everything that a worker is told. */
export function composeBrief(plan: Plan, node: PlanNode, context: BriefContext): string {
  const step = stepOf(node);
  if (step) return authorBrief(plan, node, step, context);
  if (context.candidates) return refereeBrief(plan, node, context.candidates, context);

  const folderOf = (repo: string): string =>
    repo === homeRepo(node) ? "." : `../${context.labels[repo] ?? repo}`;
  const pathOf = ({ repo, path }: RepoPath): string =>
    repo === homeRepo(node) ? path : `${folderOf(repo)}/${path}`;
  const { contracts, scaffolds, acceptance, knownIssues } = plan.dossier;

  const ownWires = plan.wiring.filter(
    (wire) => wire.node === node.id || callersOf(wire, [node]).length > 0,
  );

  const sections: [string, string | undefined][] = [
    ["Task", node.task || `Do the part of "${plan.title}" that is named ${node.id}.`],
    ...feedbackSections(context),
    ["The overall goal", describeGoal(plan, node, pathOf)],
    ...listSections(plan, node),
    ["The problem", plan.problemRef && `It is stated in ${plan.problemRef}.`],
    ["Inputs", describeInputs(plan, node, context.inputs)],
    [
      "The change so far",
      node.where === "primary" && context.base ? `See it with: git diff ${context.base} HEAD` : "",
    ],
    ["Your earlier work", context.continues ? "It is in the worktree. Carry on from it." : ""],
    ["Changed meanwhile", context.seesAdditions ? ADDITIONS : ""],
    [
      "Conflicts to resolve",
      context.conflicts?.length
        ? paragraphs(CONFLICTS, bullets(context.conflicts.map(pathOf)))
        : "",
    ],
    ["Your files", bullets([...node.owns, ...context.granted].map(pathOf)) || "None."],
    [
      "Not yours, unless named above",
      bullets([...new Set(node.owns.flatMap(({ except }) => except ?? []))]),
    ],
    ["Off limits", bullets(plan.offLimits.map(pathOf))],
    [
      "Interface contracts",
      contracts
        .map(({ name, location, description, definition }) =>
          paragraphs(`### ${name}`, location && `In ${location}.`, description, fenced(definition)),
        )
        .join("\n\n"),
    ],
    [
      "Scaffold files",
      node.role === "scaffold"
        ? scaffolds
            .map((file) => paragraphs(`### ${pathOf(file)}`, fenced(file.contents)))
            .join("\n\n")
        : bullets(scaffolds.map(pathOf)),
    ],
    ["Wiring that is checked after the merge", bullets(ownWires.map(describeWire))],
    ["What earlier waves did", bullets(context.earlier.map((work) => describe(work, pathOf)))],
    ["Acceptance", bullets(acceptance)],
    ["Commands that must pass on your work", bullets(acceptanceOf(node).map((s) => s.command))],
    ["Known issues", bullets(knownIssues.map((issue) => `${issue.title} ${issue.description}`))],
    ["Checks on the merged wave", describeChecks(plan, node)],
    ["Your worktree", describeWorkplace(context.workplace, node)],
    ["Your ceilings", describeLimits(context.limits)],
    ["Questions", context.asking],
    ["Rules", rulesFor(node, context.claimRules)],
  ];

  const told = sections.filter(([title]) => !context.remembers || !REMEMBERED.includes(title));
  const brief = document(`${plan.title}: ${node.id}`, told);
  // Left alone, a path on the author's machine would send the worker outside its worktree.
  return plan.authorFolders
    .toSorted((a, b) => b.folder.length - a.folder.length)
    .reduce(
      (text, { folder, repo }) => text.replace(wholeFolder(folder), () => folderOf(repo)),
      brief,
    );
}

function rulesFor({ outputSchema, where }: PlanNode, claimRules?: string): string {
  if (!outputSchema) return paragraphs(claimRules ?? RULES, REPORT);
  const schema = where === "worktree" ? withoutGitFacts(outputSchema) : outputSchema;
  const result = handIn("a result as JSON that fits the schema below");
  return paragraphs(claimRules ?? RULES_BY_PLACE[where], result, fenced(JSON.stringify(schema)));
}

function wholeFolder(folder: string): RegExp {
  return new RegExp(`${folder.replace(/[^\w/]/g, "\\$&")}(?![\\w-])`, "g");
}

function describe(work: EarlierWork, pathOf: (file: RepoPath) => string): string {
  if (work.dropped) return `${work.node} was dropped: none of its work is there.`;
  return [
    `${work.node} changed ${listed(work.files.map(pathOf), FILES_LISTED) || "nothing"}.`,
    work.notes,
    ...work.deviations.map((deviation) => `It departed from a contract: ${deviation}`),
  ]
    .filter(Boolean)
    .join(" ");
}
