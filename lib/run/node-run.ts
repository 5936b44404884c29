import { memoise } from "../collections/memoise";
import { addUsage, NO_USAGE, type Usage } from "../plan/budget";
import { dutyOf } from "../plan/design/subtasks";
import { includesPath, type Outcome, type RepoPath } from "../plan/outcome";
import type { Plan, PlanNode } from "../plan/plan";
import { mayWrite } from "../plan/scope";
import type { Work } from "../plan/work";
import { listed } from "../text/list";
import type { Message } from "./message";
import type { RemoteStatus } from "./remote-status";

export type NodeState =
  | "pending"
  | "running"
  | "done"
  | "unchanged"
  | "out-of-scope"
  | "failed"
  | "over-budget"
  | "interrupted"
  | "skipped";

/** Why a node runs again. What it is told is in its conversation. */
export interface Request {
  /** The failure type, when a reaction asked rather than a person. */
  reactionTo?: string;
}

export interface Attempt {
  number: number;
  slot: number;
  startedAt: number;
  endedAt: number | null;
  model?: string;
  request?: Request;
  /** It only ran commands, so it is no dispatch and its unknown spend is none. */
  workerless?: boolean;
  /** Present once it is on its way to another machine. */
  remote?: RemoteStatus;
  /** Of the proposal that was in force when it began. */
  hash: string;
  /** A person asked to end this one alone. */
  stopRequested?: boolean;
  /** A person went back to the work before it, so nothing builds on it. */
  discarded?: boolean;
  usage: Usage;
  /** Absent while it runs, and after a crash until the next runner has recovered it. */
  outcome?: Outcome;
}

/** What a node had when it was sent back after it had succeeded. */
export interface EarlierWork extends Pick<NodeRun, "work" | "editedByHand"> {
  /** The attempt that made it, and how many there had been. */
  attempt: number;
  of: number;
  /** The changes that a person has discarded since, which stay out of it. */
  dropped: RepoPath[];
}

/** What a run knows about one node. */
export interface NodeRun {
  state: NodeState;
  attempts: Attempt[];
  /** Its latest work, in each repository. */
  work: Work[];
  outside: RepoPath[];
  /** Every file that it may change beyond the plan, whether a person or a policy gave it. */
  granted: RepoPath[];
  /** Those among them that a policy gave it. */
  claimed: (RepoPath & { inRepair: boolean })[];
  /** When the usage limit that it waits for resets. */
  limitedUntil?: number;
  /** Changes that a person discarded, and that the runner has yet to take out. */
  discarding: RepoPath[];
  /** Its worktree is still its own, so a person may have edited it. */
  holdsWorktree: boolean;
  editedByHand: boolean;
  /** Its attempts so far were set aside, so whatever its worktree holds is saved but not used. */
  rewound: boolean;
  earlier?: EarlierWork;
  /** The earlier attempt that a person chose over the later ones, until another starts. */
  kept?: number;
  request?: Request;
  conversation: Message[];
  /** The agent's session on this machine, and the hash of the proposal that it was briefed on. */
  session?: { id: string; hash: string };
  /** Set when Wavegate skipped it, rather than a person. */
  skipReason?: string;
  /** The model that a person chose for it. */
  model?: string;
  /** The candidate whose work a swarm took as its own. */
  winner?: string;
}

/** Failures that every other node of the wave with the same worker would meet as well. */
const SHARED_FAILURES = ["login", "missing", "rate-limit"];

/** The cause of a failure that is a person's stop of one node. */
export const STOPPED_ALONE = "stopped";

export const NOT_STARTED: NodeRun = {
  state: "pending",
  attempts: [],
  work: [],
  outside: [],
  granted: [],
  claimed: [],
  discarding: [],
  holdsWorktree: false,
  editedByHand: false,
  rewound: false,
  conversation: [],
};

/** It finished inside its own files, and its acceptance passed. */
export function hasSucceeded({ state }: NodeRun): boolean {
  return state === "done" || state === "unchanged";
}

export function isFinished(record: NodeRun): boolean {
  return hasSucceeded(record) || record.state === "skipped";
}

export type Exemption = "carried over" | "skipped";

/** Why a node of a coming wave will not run, if it will not. */
export function exemptionOf(record: NodeRun): Exemption | null {
  if (!isFinished(record)) return null;
  return hasSucceeded(record) ? "carried over" : "skipped";
}

/** The attempt that speaks for a node: its last, unless a person kept an earlier one. */
export function standingAttempt({ attempts, kept = 0 }: NodeRun): Attempt | undefined {
  return attempts.at(kept - 1);
}

export function latestOutcome(record: NodeRun): Outcome | undefined {
  return standingAttempt(record)?.outcome;
}

export function workerAttempts({ attempts }: NodeRun): Attempt[] {
  return attempts.filter(({ workerless }) => !workerless);
}

export function isWorking({ state, attempts }: NodeRun): boolean {
  return state === "running" && !attempts.at(-1)?.workerless;
}

/** Its attempt is meant for another machine, and none has taken it yet. */
export function isQueued({ state, attempts }: NodeRun): boolean {
  const remote = attempts.at(-1)?.remote;
  return state === "running" && !!remote && !remote.machine;
}

export function failureCause(record: NodeRun): string | undefined {
  const end = latestOutcome(record)?.end;
  return record.state === "failed" && end?.kind === "failed" ? end.cause : undefined;
}

export function hasSharedFailure(record: NodeRun): boolean {
  return SHARED_FAILURES.includes(failureCause(record) ?? "");
}

export function describeProblem(name: string, record: NodeRun): string | undefined {
  if (record.state === "out-of-scope") {
    const paths = record.outside.map(({ path }) => path);
    return `${name} changed files that it does not own: ${listed(paths, 5)}.`;
  }
  const end = latestOutcome(record)?.end;
  if (record.state !== "failed" || end?.kind !== "failed") return undefined;
  if (end.cause === STOPPED_ALONE) return `${name} was stopped. Retry or drop it.`;
  return `${name} failed: ${end.message.replace(/(?<![.?!])$/, ".")}`;
}

export function spentBy(record: NodeRun): Usage {
  return record.attempts.reduce((sum, attempt) => addUsage(sum, attempt.usage), NO_USAGE);
}

/** A grant asks this of every other node, for each of what may be thousands of files. */
const pathsOfWork = memoise((work: Work[]) =>
  work.flatMap(({ repo, changes }) => changes.map(({ path }) => ({ repo, path }))),
);

export function changedPaths({ work }: NodeRun): RepoPath[] {
  return pathsOfWork(work);
}

/**
 * The ownership audit. It is part of the fold, so it holds whoever produced the work, and follows
 * every grant and amendment.
 */
export function audited(plan: Plan, node: PlanNode, record: NodeRun): NodeRun {
  // An author's work never merges: its one file is copied out, and the rest is left behind.
  if (dutyOf(node) === "author") return record;
  const changed = changedPaths(record);
  const outside = changed.filter(
    (change) =>
      !mayWrite(node.owns, plan.offLimits, change.repo, change.path) &&
      !includesPath(record.granted, change),
  );
  if (!["done", "unchanged", "out-of-scope"].includes(record.state)) return { ...record, outside };
  if (outside.length > 0) return { ...record, outside, state: "out-of-scope" };
  const shouldChange = node.kind === "agent" && node.where === "worktree";
  return { ...record, outside, state: shouldChange && changed.length === 0 ? "unchanged" : "done" };
}
