import { groupBy } from "../collections/group-by";
import type { Budget } from "../plan/budget";
import type { ContractStanding } from "../plan/contracts";
import type { Finding } from "../plan/finding";
import type { Plan } from "../plan/plan";
import type { RunRepo } from "../run/proposal";
import type { Settings } from "../settings/settings";
import type { GateQuestion } from "./design/gate-questions";
import { plural } from "./format";
import type { Scene } from "./scene";
import type { Mark, Tone } from "./states";
import type { StepView } from "./step-view";

/** How one ceiling binds one worker back end. */
export interface CeilingView {
  name: string;
  mark: Mark;
  note: string;
  /** Set when the worker can pass the ceiling unnoticed. */
  caveat?: string;
}

/** What an approval covers besides the plan and the budget. */
export interface Terms {
  hash: string;
  repos: Omit<RunRepo, "dir" | "gitDir">[];
  settings: Settings;
  /** What it means that attempts go to other machines; empty if none do. */
  remote: [label: string, text: string][];
  workers: { label: string; facts: [label: string, text: string][]; ceilings: CeilingView[] }[];
}

export interface WorkflowView {
  caption: string;
  errors: string[];
  /** `null` when the workflow is all that the file holds, and so is the plan's own scene. */
  scene: Scene | null;
}

/** Everything that the review of a plan shows. Plain data, so that one file can carry it. */
export interface Review {
  file: string;
  plan: Plan | null;
  findings: Finding[];
  scene: Scene | null;
  workflow: WorkflowView | null;
  /** What a viewer bundle recorded. A toolchain that is absent was not probed. */
  probed: [toolchain: string, installed: boolean][];
  /** Outside a repository, only the ceilings that the plan states. */
  budget: Partial<Budget>;
  /** `null` outside a repository, and when the plan cannot run. */
  terms: Terms | null;
  /** Why this machine cannot run the plan. */
  obstacle: string | null;
  /** Absent outside a repository. */
  steps?: StepView[];
  contracts?: ContractStanding[];
  /** What the design asks of whoever approves it. */
  questions?: GateQuestion[];
  /** Markdown, for a design. */
  runbook?: string;
}

const FORMAT_NAMES: Record<Plan["format"], string> = {
  contract: "Sprint contract",
  impl: "IMPL document",
  design: "Design",
  markdown: "Task list",
  task: "One task",
  gsd: "GSD phase",
  "task-master": "Task Master list",
};

export function formatName({ format, viewOnly }: Plan): string {
  return viewOnly ? "Compiled workflow" : FORMAT_NAMES[format];
}

export const SUITABILITY_MARKS: Record<NonNullable<Plan["dossier"]["verdict"]>, Mark> = {
  SUITABLE: { label: "Suitable", tone: "ok", glyph: "check" },
  SUITABLE_WITH_CAVEATS: { label: "Suitable with caveats", tone: "warn", glyph: "alert" },
  NOT_SUITABLE: { label: "Not suitable", tone: "danger", glyph: "cross" },
};

export function validityOf(findings: Finding[]): Mark {
  const errors = findings.filter(({ severity }) => severity === "error").length;
  if (errors > 0) return { label: plural(errors, "error"), tone: "danger", glyph: "cross" };
  if (findings.length === 0) return { label: "Valid", tone: "ok", glyph: "check" };
  return { label: `Valid, ${plural(findings.length, "warning")}`, tone: "warn", glyph: "alert" };
}

export function sizeOf({ nodes, viewOnly, taskList }: Plan): string {
  if (viewOnly) return plural(nodes.length, "phase");
  const workers = nodes.filter(({ kind }) => kind === "agent");
  if (taskList && workers.length === 0) return "Nothing to run";
  const waves = new Set(workers.flatMap(({ wave }) => wave || [])).size;
  return plural(workers.length, "worker") + (waves > 0 ? ` in ${plural(waves, "wave")}` : "");
}

export function toolchainMark(installed: boolean | undefined): Mark {
  if (installed === undefined) return { label: "not probed", tone: "neutral", glyph: "unknown" };
  return installed
    ? { label: "installed", tone: "ok", glyph: "check" }
    : { label: "missing", tone: "danger", glyph: "cross" };
}

/** Errors first. Findings of one code stay together, so that a long run of them can be folded. */
export function groupFindings(findings: Finding[]): Finding[][] {
  const sorted = findings.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return [...groupBy(sorted, ({ severity, code }) => `${severity} ${code}`).values()];
}

export const SANDBOX_MARKS: Record<Settings["sandbox"]["level"], Mark & { note: string }> = {
  confined: {
    label: "Confined",
    tone: "ok",
    glyph: "check",
    note: "Workers can write only their worktree and download caches.",
  },
  unavailable: {
    label: "Unavailable",
    tone: "warn",
    glyph: "alert",
    note: "Only an agent's own sandbox applies, where it has one that works.",
  },
  off: { label: "Off", tone: "warn", glyph: "alert", note: "Workers can write whatever you can." },
};

/** For the free text in which plans rate risks and record verdicts. */
export function levelTone(text: string): Tone {
  if (/^(high|critical|fail|blocked)/i.test(text)) return "danger";
  if (/^(medium|issues|partial|warn)/i.test(text)) return "warn";
  return /^(pass|complete)/i.test(text) ? "ok" : "neutral";
}
