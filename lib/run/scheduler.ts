import type { PlanNode } from "../plan/plan";
import { failedRequired, type CommandResult } from "../plan/work";
import { nodeCeilingReached, runCeiling } from "./ceilings";
import type { RunEvent } from "./events";
import { isFinished, latestOutcome, type NodeRun } from "./node-run";
import { sameHeads } from "./proposal";
import { reactionTo } from "./reactions";
import { currentStage, isComplete, nodeRun, stageRun, type Run } from "./run";
import { stageTitle, type Stage } from "./stages";

export const RUN_STATES = [
  "awaiting-approval",
  "running",
  "awaiting-continue",
  "blocked",
  "over-budget",
  "interrupted",
  "stopped",
  "rejected",
  "ended",
  "done",
  "landed",
] as const;
export type RunState = (typeof RUN_STATES)[number];

export type Action =
  /** Nothing to do until a live attempt ends. */
  | { kind: "wait" }
  /** End every live attempt. */
  | { kind: "abort" }
  /** A step that has no effect besides its event. */
  | { kind: "record"; event: RunEvent }
  | { kind: "audit" }
  | { kind: "move-branch" }
  | { kind: "baseline" }
  | { kind: "start"; stage: Stage; node: PlanNode; slot: number }
  | { kind: "merge"; stage: Stage }
  | { kind: "check"; stage: Stage }
  | { kind: "blame"; stage: Stage; failed: CommandResult };

/** A run is running exactly when there is something to do; in any other state it needs nobody. */
export type Schedule =
  | { state: "running"; reason: null; action: Action }
  | { state: Exclude<RunState, "running">; reason: string | null };

/** Failures that every other node of the wave would meet as well. */
const SHARED_FAILURES = ["login", "missing"];

const act = (action: Action): Schedule => ({ state: "running", reason: null, action });
const blocked = (reason: string): Schedule => ({ state: "blocked", reason });

/** What state a run is in, and what happens next. The only place that decides either. */
export function schedule(run: Run): Schedule {
  if (run.closed === "rejected" || run.closed === "landed") {
    return { state: run.closed, reason: null };
  }
  if (!run.approved || run.amendment) return { state: "awaiting-approval", reason: null };
  if (run.halt) return { state: run.closed ?? run.halt.state, reason: run.halt.reason };

  const live = [...run.nodes.values()].filter(({ state }) => state === "running").length;
  if (run.stopRequested) {
    const event: RunEvent = { type: "run.halted", state: "stopped", reason: "Stopped on request." };
    return act(live > 0 ? { kind: "abort" } : { kind: "record", event });
  }
  if (run.auditDue) return act({ kind: "audit" });
  if (run.branchCheckDue || !run.published || !sameHeads(run.published, run.heads)) {
    return act({ kind: "move-branch" });
  }
  if (run.closed) return { state: run.closed, reason: null };

  const ceiling = runCeiling(run);
  if (ceiling?.passed) {
    return live > 0 ? act({ kind: "abort" }) : { state: "over-budget", reason: ceiling.reason };
  }

  if (run.proposal.plan.checks.length > 0 && !run.baseline) return act({ kind: "baseline" });
  const red = run.baselineWaived ? [] : failedRequired(run.baseline ?? []);
  if (red.length > 0) return blocked(`The baseline is red before any work: ${describeAll(red)}`);

  const stage = currentStage(run);
  if (!stage) return { state: "done", reason: null };
  if (isComplete(run, stage)) return { state: "awaiting-continue", reason: null };
  const allFinished = stage.nodes.every((node) => isFinished(nodeRun(run, node.id)));
  return allFinished ? scheduleMerge(run, stage) : scheduleNodes(run, stage, live);
}

function scheduleNodes(run: Run, stage: Stage, live: number): Schedule {
  const members = stage.nodes.map((node) => ({ node, record: nodeRun(run, node.id) }));
  const unfinished = new Set(members.filter((m) => !isFinished(m.record)).map((m) => m.node.id));
  const ready = members.filter(
    ({ node, record }) =>
      (record.state === "pending" || record.state === "interrupted") &&
      !node.deps.some((dep) => unfinished.has(dep)),
  );
  const orWait = (rest: Schedule): Schedule => (live > 0 ? act({ kind: "wait" }) : rest);

  // Workers inside their own ceilings may finish, since ending them would mean paying twice.
  for (const { node, record } of members) {
    if (record.state !== "over-budget" && !ready.some((m) => m.node === node)) continue;
    const own = nodeCeilingReached(run, record);
    if (own) return orWait({ state: "over-budget", reason: `${node.id} has used ${own}.` });
    if (record.state === "over-budget") {
      const reason = runCeiling(run)?.reason ?? `${node.id} has used what the run had left.`;
      return orWait({ state: "over-budget", reason });
    }
  }

  const problems = members.flatMap(({ node, record }) => describeProblem(node, record) ?? []);
  if (members.some(({ record }) => hasSharedFailure(record))) {
    return orWait(blocked(problems.join(" ")));
  }

  const ceiling = runCeiling(run);
  for (const { node, record } of ceiling ? [] : members) {
    const reaction = !nodeCeilingReached(run, record) && reactionTo(run.proposal.plan, record);
    if (reaction) {
      return act({ kind: "record", event: { type: "node.reacted", node: node.id, ...reaction } });
    }
  }

  const next = ready[0]?.node;
  if (!next) return orWait(blocked(problems.join(" ")));
  if (ceiling && next.kind === "agent") {
    return orWait({ state: "over-budget", reason: ceiling.reason });
  }
  if (live >= run.proposal.budget.maxWorkers) return act({ kind: "wait" });
  return act({ kind: "start", stage, node: next, slot: slotFor(run, stage, next) });
}

/** Worktrees are reused from stage to stage, and within one each node keeps its own. */
function slotFor(run: Run, stage: Stage, node: PlanNode): number {
  const heldBy = ({ id }: PlanNode): number | undefined => {
    const record = nodeRun(run, id);
    return record.holdsWorktree ? record.attempts.at(-1)?.slot : undefined;
  };
  const taken = new Set(stage.nodes.filter((other) => other !== node).map(heldBy));
  let slot = heldBy(node) ?? 1;
  while (taken.has(slot)) slot += 1;
  return slot;
}

function scheduleMerge(run: Run, stage: Stage): Schedule {
  const { merge, conflict } = stageRun(run, stage);
  if (conflict) {
    const paths = conflict.paths.join(", ");
    return blocked(`${conflict.node} conflicts with other work in ${paths}. Retry or drop it.`);
  }
  if (!merge) return act({ kind: "merge", stage });
  if (!merge.results) return act({ kind: "check", stage });

  const failed = failedRequired(merge.results);
  if (failed[0] && !merge.blame) return act({ kind: "blame", stage, failed: failed[0] });
  const culprits = merge.blame?.nodes ?? [];
  const blame =
    culprits.length === 0
      ? ""
      : culprits.length === 1
        ? ` The change from ${culprits[0]} breaks it.`
        : ` The changes from ${culprits.join(" and ")} break it only together.`;
  return blocked(`${stageTitle(stage)} fails its checks: ${describeAll(failed)}${blame}`);
}

function describeAll(results: CommandResult[]): string {
  return results.map(({ command, exit }) => `"${command}" exited with ${exit}.`).join(" ");
}

function hasSharedFailure(record: NodeRun): boolean {
  const end = latestOutcome(record)?.end;
  return record.state === "failed" && end?.kind === "failed" && SHARED_FAILURES.includes(end.cause);
}

function describeProblem(node: PlanNode, record: NodeRun): string | undefined {
  if (record.state === "out-of-scope") {
    const shown = record.outside.slice(0, 5).map(({ path }) => path);
    const more = record.outside.length - shown.length;
    const list = shown.join(", ") + (more > 0 ? ` and ${more} more` : "");
    return `${node.id} changed files that it does not own: ${list}.`;
  }
  const end = latestOutcome(record)?.end;
  if (record.state !== "failed" || end?.kind !== "failed") return undefined;
  return `${node.id} failed: ${end.message.replace(/\.?$/, ".")}`;
}
