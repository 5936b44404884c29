import { addUsage, NO_USAGE, type Usage } from "../plan/budget";
import type { PlanNode } from "../plan/plan";
import type { Saved } from "../plan/saved";
import { failedRequired, type CommandResult, type Heads } from "../plan/work";
import type { Change } from "./additions/events";
import type { Addition } from "./additions/record";
import type { Blame } from "./blame/verdict";
import type { Comment } from "./comment";
import type { RecordedProcess } from "./events";
import type { LandingChoices, PullRequest } from "./landing";
import type { Evidence } from "./evidence";
import { isFinished, NOT_STARTED, spentBy, type NodeRun } from "./node-run";
import { baseHeads, type Proposal } from "./proposal";
import { NO_CONTENTS, type Contents } from "./requirements";
import { authoringStage, stagesOf, type Stage } from "./stages";

/** Commits that a run has reached, and the work in them. */
export interface Checkpoint {
  heads: Heads;
  contents: Contents;
}

/** One merge of a stage. It reaches the result branch only if its checks pass. */
export interface Merge extends Checkpoint {
  /** Present once it has been checked. */
  trees?: Heads;
  /** `null` while anything that it must pass has not been run. */
  results: CommandResult[] | null;
  blame?: Blame;
  failedFormatters?: CommandResult[];
}

export interface StageRun {
  merge?: Merge;
  conflict?: { node: string; paths: string[] };
  continued: boolean;
  /** Those of a design's own gates after it that a person has passed. */
  passed?: string[];
  /** Its gates were conditional, and none of them applied. */
  gatesSkipped?: boolean;
  /** How the policy that passes clean gates stands to this one. `held` leaves it to a person. */
  auto?: { kind: "clean"; revision: number } | { kind: "held" | "passed" };
  /** Earlier merges that a repair replaced, oldest first. */
  superseded: Merge[];
  /** What changed in the user's checkout while unconfined workers ran. */
  checkoutChanges: string[];
}

export interface Additions {
  all: Addition[];
  /** The result with those that are `checking`. It becomes the result once it passes. */
  candidate: (Change & { trees?: Heads }) | null;
  /** What the first wave starts from, if anything was added before it merged. */
  start: Checkpoint | null;
  /** The halt that an update began in, and ends in. */
  haltAfter: Run["halt"];
  /** The workspace's files, as they were last recorded. */
  recorded: { id: string; heads: Heads } | null;
  resolvers: string[];
}

/** A run's log, folded. */
export interface Run {
  id: string;
  seq: number;
  /** The last event that changed what a person decides on. Pages send it back with a decision. */
  revision: number;
  createdAt: number;
  updatedAt: number;
  /** In force once `approved`; until then, what awaits approval. */
  proposal: Proposal;
  approved: boolean;
  /** A revision of an approved run that awaits approval and has no effect yet. */
  amendment: { proposal: Proposal; rerun: string[] } | null;
  closed: "rejected" | "ended" | "landed" | null;
  /** It was given up as a whole, rather than refused its approval. */
  discarded: boolean;
  halt: { state: "stopped" | "interrupted" | "blocked"; reason: string } | null;
  stopRequested: boolean;
  runner: RecordedProcess | null;
  /** Worktrees may hold edits or unsaved work, to be saved before anything else happens. */
  auditDue: boolean;
  /** What its worktrees held besides the work that merges, oldest first. */
  saved: Saved[];
  /** Those that have been neither sent nor deleted. */
  comments: Comment[];
  commentsWritten: number;
  /** Each time that a policy sent a failed check back. */
  repairs: { stage: string; nodes: string[]; command: string }[];
  evidence: Evidence;
  /** How the base stood when work began; until then, how it stands. */
  baseline: CommandResult[] | null;
  /** The bases and checks whose failure a person accepted. */
  waiver: string[] | null;
  baselineWaived: boolean;
  /** The authored steps on disk have been looked at since a person last repaired or resumed. */
  stepsInspected: boolean;
  /** What a person last answered at each gate. It stands if they pass that gate again. */
  answers: ReadonlyMap<string, string>;
  nodes: Map<string, NodeRun>;
  stages: Map<string, StageRun>;
  /** The last merge that passed its checks. */
  heads: Heads;
  contents: Contents;
  additions: Additions;
  /** Where the result goes back to if the run ends, since it holds work that was dropped. */
  withoutDropped: Checkpoint | null;
  /** What the result branch is known to hold. */
  published: Heads | null;
  branchCheckDue: boolean;
  landing: RecordedProcess | null;
  /** Of the landing in progress, or of the last one if that was refused. */
  landingChoices: LandingChoices;
  /** Landing writes the run's state and reports into the plan's file. */
  recordsPlan: boolean;
  landingStopped: boolean;
  landingRefusal: { reason: string; results: CommandResult[] } | null;
  landed: Heads | null;
  /** The titles of finished tasks that the landing could not mark in the person's list. */
  unticked?: string[];
  pullRequests: string[];
  requests: PullRequest[];
}

const STAGE_NOT_STARTED: StageRun = { continued: false, superseded: [], checkoutChanges: [] };

export function nodeRun(run: Run, id: string): NodeRun {
  return run.nodes.get(id) ?? NOT_STARTED;
}

export function stageRun(run: Run, stage: Pick<Stage, "key">): StageRun {
  return run.stages.get(stage.key) ?? STAGE_NOT_STARTED;
}

export function runStages(run: Run): Stage[] {
  return stagesOf(run.proposal.plan);
}

/** What awaits approval if anything does, and otherwise what is in force. */
export function latestProposal(run: Run): Proposal {
  return run.amendment?.proposal ?? run.proposal;
}

export function locate(run: Run, id: string): { stage: Stage; node: PlanNode } | undefined {
  const isIt = (candidate: PlanNode): boolean => candidate.id === id;
  for (const stage of [...runStages(run), authoringStage(run.proposal.plan)]) {
    const node = stage.nodes.find(isIt) ?? stage.subtasks.find(isIt);
    if (node) return { stage, node };
  }
  return undefined;
}

/** The other nodes of its stage that still have a claim to files. */
export function rivalsOf(run: Run, id: string): PlanNode[] {
  const nodes = locate(run, id)?.stage.nodes ?? [];
  return nodes.filter((other) => other.id !== id && nodeRun(run, other.id).state !== "skipped");
}

/** The checks that fail before any work, unless a person has waived them. */
export function redBaseline(run: Run): CommandResult[] {
  return run.baselineWaived ? [] : failedRequired(run.baseline ?? []);
}

export function hasPassedChecks(merge: Merge | undefined): boolean {
  return merge?.results != null && failedRequired(merge.results).length === 0;
}

/** All its nodes have finished, and what they changed is merged and checked. */
export function isComplete(run: Run, stage: Stage): boolean {
  if (stage.merges) return hasPassedChecks(stageRun(run, stage).merge);
  return stage.nodes.every((node) => isFinished(nodeRun(run, node.id)));
}

/** The first stage that is incomplete or waits at its gate; none once the run is done. */
export function currentStage(run: Run): Stage | undefined {
  return runStages(run).find(
    (stage) =>
      !isComplete(run, stage) || (stage.gates.length > 0 && !stageRun(run, stage).continued),
  );
}

/** The stages since the last gate that a person passed, up to the current one. */
export function latestStages(run: Run): Stage[] {
  const stages = runStages(run);
  const current = currentStage(run);
  const reached = current ? stages.slice(0, stages.indexOf(current) + 1) : stages;
  // The current one can have been passed before, under other checks.
  const seen = reached.filter((stage) => stage !== current).map((stage) => stageRun(run, stage));
  const wasRead = (s: StageRun): boolean =>
    s.continued && !s.gatesSkipped && s.auto?.kind !== "passed";
  return reached.slice(seen.findLastIndex(wasRead) + 1);
}

/** What runs from `first` on without a person: the stages up to the next gate. */
export function untilNextGate(run: Run, first: number): Stage[] {
  const later = runStages(run).slice(first);
  const gated = later.findIndex(({ gates }) => gates.length > 0);
  return gated === -1 ? later : later.slice(0, gated + 1);
}

/** What a stage's nodes start from. */
export function headsBefore(run: Run, stage: Stage): Heads {
  if (stage === authoringStage(run.proposal.plan)) return run.heads;
  return checkpointBefore(run, stage).heads;
}

export function checkpointBefore(run: Run, stage: Stage): Checkpoint {
  const stages = runStages(run);
  const merges = stages.slice(0, stages.indexOf(stage)).map((s) => stageRun(run, s).merge);
  return merges.findLast(hasPassedChecks) ?? startOf(run);
}

/** The base, with whatever was added to it before anything merged. */
export function startOf(run: Run): Checkpoint {
  return run.additions.start ?? { heads: baseHeads(run.proposal), contents: NO_CONTENTS };
}

export function hasBegun(run: Run): boolean {
  return [...run.nodes.values()].some(({ attempts }) => attempts.length > 0);
}

/** The wave that the run is in or has just finished; 0 before the first. */
export function currentWave(run: Run): number {
  if (!run.approved) return 0;
  const stages = runStages(run);
  const current = currentStage(run);
  const reached = current ? stages.slice(0, stages.indexOf(current) + 1) : stages;
  return reached.findLast((stage) => stage.wave !== null)?.wave ?? 0;
}

/** Includes nodes that were since dropped, rewound or amended away: their cost was real. */
export function totalSpend(run: Run): Usage {
  return [...run.nodes.values()].map(spentBy).reduce(addUsage, NO_USAGE);
}

/** The first repository stands in for a name that the run does not have. */
export function repoOf({ proposal: { repos } }: Run, name: string): Proposal["repos"][number] {
  return repos.find((repo) => repo.name === name) ?? repos[0];
}
