import type { RepoPath } from "./outcome";
import { CURRENT_REPO, type Plan, type PlanNode } from "./plan";
import { callersOf, describeWire } from "./wiring";

export interface EarlierWork {
  node: string;
  wave: number | null;
  dropped: boolean;
  files: RepoPath[];
  notes?: string;
  deviations: string[];
}

/** What a run adds to a brief. Before the run there is nothing to add. */
export interface BriefContext {
  earlier: EarlierWork[];
  granted: RepoPath[];
  /** The worktree already holds this node's own earlier work. */
  continues: boolean;
  note?: string;
  /** Repository name to the name of its worktree's folder. */
  labels: Record<string, string>;
}

export const FIRST_ATTEMPT: BriefContext = {
  earlier: [],
  granted: [],
  continues: false,
  labels: {},
};

const FILES_LISTED = 30;

const RULES = `Other workers are changing other files at the same time. Change only the files listed as yours: any other change blocks the wave until a person decides on it. If you need another file, leave it alone and name it under "out_of_scope_deps" in your report. You need not commit.`;

const REPORT = `End with a report as JSON: {"status": "complete", "partial" or "blocked", "notes": what you did and what the next worker should know}. When the status is not complete, add "failure_type": transient, fixable, timeout, needs_replan or escalate. If you departed from an interface contract, add "interface_deviations": [{"description": …}]. Hand it in through your structured output tool if you have one, and otherwise as your last message or in the file that $WAVEGATE_RESULT names.`;

/** The repository in whose worktree a node starts: the first in which it owns files. */
export function homeRepo(node: PlanNode): string {
  return node.owns[0]?.repo ?? CURRENT_REPO;
}

/** Everything that a worker is told. */
export function composeBrief(plan: Plan, node: PlanNode, context: BriefContext): string {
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
    ["Note for this attempt", context.note],
    ["Your earlier work", context.continues ? "It is in the worktree. Carry on from it." : ""],
    ["Your files", bullets([...node.owns, ...context.granted].map(pathOf)) || "None."],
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
    ["Known issues", bullets(knownIssues.map((issue) => `${issue.title} ${issue.description}`))],
    ["Checks on the merged wave", bullets(plan.checks.map(({ command }) => command))],
    ["Rules", paragraphs(RULES, REPORT)],
  ];

  const brief = paragraphs(
    `# ${plan.title}: ${node.id}`,
    ...sections.map(([title, body]) => body && paragraphs(`## ${title}`, body)),
  );
  // Left alone, a path on the author's machine would send the worker outside its worktree.
  return plan.authorFolders
    .toSorted((a, b) => b.folder.length - a.folder.length)
    .reduce(
      (text, { folder, repo }) => text.replace(wholeFolder(folder), () => folderOf(repo)),
      `${brief}\n`,
    );
}

function wholeFolder(folder: string): RegExp {
  return new RegExp(`${folder.replace(/[^\w/]/g, "\\$&")}(?![\\w-])`, "g");
}

function describe(work: EarlierWork, pathOf: (file: RepoPath) => string): string {
  if (work.dropped) return `${work.node} was dropped: none of its work is there.`;
  const more = work.files.length - FILES_LISTED;
  const files = work.files.slice(0, FILES_LISTED).map(pathOf).join(", ") || "nothing";
  return [
    `${work.node} changed ${files}${more > 0 ? ` and ${more} more` : ""}.`,
    work.notes,
    ...work.deviations.map((deviation) => `It departed from a contract: ${deviation}`),
  ]
    .filter(Boolean)
    .join(" ");
}

function bullets(items: string[]): string {
  return items.map((item) => `- ${item.trim().replaceAll("\n", "\n  ")}`).join("\n");
}

function paragraphs(...parts: (string | undefined)[]): string {
  return parts.flatMap((part) => part?.trimEnd() || []).join("\n\n");
}

function fenced(code: string): string {
  const fence = "`".repeat(Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length)) + 1);
  return code.trim() && `${fence}\n${code.trimEnd()}\n${fence}`;
}
