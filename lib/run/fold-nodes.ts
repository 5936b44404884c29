import { NO_USAGE } from "../plan/budget";
import type { Outcome } from "../plan/outcome";
import { usesWorker } from "../plan/design/subtasks";
import { nodeCeilingReached } from "./ceilings";
import {
  deservesAnotherGo,
  isOpenToEdits,
  outdatedBy,
  takenFromWinner,
  workersOf,
} from "./design/fold-rules";
import { holdForRewrite } from "./design/gates";
import { keepingEarlier, withEarlierWork } from "./earlier-work";
import type { EventOf } from "./events";
import { seeAll, takeEnding, tell } from "./fold-conversation";
import { reopen } from "./fold-stages";
import { needsWorker, unacceptedOutcome } from "./node-progress";
import {
  audited,
  failureCause,
  isQueued,
  latestOutcome,
  STOPPED_ALONE,
  type Attempt,
  type NodeRun,
  type NodeState,
} from "./node-run";
import { locate, nodeRun, type Run } from "./run";

type NodeEvent = EventOf<
  | "nodes.retried"
  | "node.dropped"
  | "retry.dropped"
  | "node.reacted"
  | "node.skipped"
  | "node.stop-requested"
  | "paths.granted"
  | "paths.dropped"
  | "attempt.started"
  | "attempt.located"
  | "attempt.spent"
  | "attempt.finished"
  | "worktrees.audited"
>;

export function applyNodeEvent(run: Run, event: NodeEvent, at: number): void {
  switch (event.type) {
    case "nodes.retried":
      for (const { node, note, model } of event.retries) askAgain(run, node, note, model);
      return;
    case "node.reacted":
      update(run, event.node, { state: "pending", request: { reactionTo: event.failure } });
      return tell(run, event.node, "wavegate", event.note);
    case "node.stop-requested":
      return updateAttempt(run, event.node, { stopRequested: true });
    case "node.skipped":
      return update(run, event.node, { state: "skipped", skipReason: event.reason });
    case "node.dropped":
      return revise(run, event.node, { state: "skipped", skipReason: undefined });
    case "retry.dropped":
      return revise(run, event.node, keepingEarlier(nodeRun(run, event.node)));
    case "paths.granted":
      return takeGrant(run, event);
    case "paths.dropped": {
      const discarding = [...nodeRun(run, event.node).discarding, ...event.paths];
      return revise(run, event.node, { discarding });
    }
    case "attempt.started":
      return startAttempt(run, event, at);
    case "attempt.located":
      return locateAttempt(run, event, at);
    case "attempt.spent":
      return updateAttempt(run, event.node, { usage: event.usage });
    case "attempt.finished":
      return finishAttempt(run, event.node, event.outcome, at);
    case "worktrees.audited":
      run.auditDue = false;
      event.edits.forEach((edit) => takeEdit(run, edit));
      return event.failures?.forEach(({ node, message }) => failUnread(run, node, message));
  }
}

/** Changes a node's record, and audits it again. */
export function update(run: Run, id: string, change: Partial<NodeRun>): void {
  const before = nodeRun(run, id);
  const record = { ...before, ...change };
  const node = locate(run, id)?.node;
  run.nodes.set(
    id,
    node ? withEarlierWork(before, audited(run.proposal.plan, node, record)) : record,
  );
}

export function askAgain(run: Run, id: string, note?: string, model?: string): void {
  const again = { state: "pending", request: {}, skipReason: undefined } as const;
  revise(run, id, again);
  for (const worker of workersOf(run, id)) {
    update(run, worker, { ...again, model: model ?? nodeRun(run, worker).model });
    tell(run, worker, "person", note);
  }
}

function takeGrant(run: Run, { node, paths, carryOn }: EventOf<"paths.granted">): void {
  const { state, granted } = nodeRun(run, node);
  const names = paths.map(({ path }) => path).join(", ");
  const note = `You may now change ${names}. Carry on.`;
  if (state === "running") {
    update(run, node, { granted: [...granted, ...paths] });
    return tell(run, node, "person", note);
  }
  revise(run, node, { granted: [...granted, ...paths] });
  if (carryOn) askAgain(run, node, note);
}

/** A change to what a node contributes, after which its stage's merge no longer stands. */
function revise(run: Run, id: string, change: Partial<NodeRun>): void {
  update(run, id, change);
  const stage = locate(run, id)?.stage;
  if (stage) reopen(run, stage);
}

function startAttempt(run: Run, event: EventOf<"attempt.started">, at: number): void {
  for (const [id, other] of run.nodes) {
    if (other.holdsWorktree && other.attempts.at(-1)?.slot === event.slot) {
      run.nodes.set(id, { ...other, holdsWorktree: false });
    }
  }
  const record = nodeRun(run, event.node);
  const node = locate(run, event.node)?.node;
  const outdated = node && outdatedBy(node);
  if (outdated)
    update(run, outdated, { state: "pending", skipReason: undefined, editedByHand: false });
  if (node) holdForRewrite(run, node);
  const attempt: Attempt = {
    number: event.attempt,
    slot: event.slot,
    startedAt: at,
    endedAt: null,
    hash: run.proposal.hash,
    model: record.model,
    request: record.request,
    ...(node && !needsWorker(run, node) && { workerless: true }),
    usage: NO_USAGE,
  };
  run.nodes.set(event.node, {
    ...record,
    state: "running",
    attempts: [...record.attempts, attempt],
    holdsWorktree: true,
    rewound: false,
    kept: undefined,
  });
  const onlyAccepts = attempt.workerless && record.state === "interrupted";
  if (!onlyAccepts) seeAll(run, event.node, event.attempt);
}

function locateAttempt(run: Run, event: EventOf<"attempt.located">, at: number): void {
  const { node, whereabouts: remote } = event;
  // Time in the queue is not the worker's.
  const begins = remote.machine && isQueued(nodeRun(run, node));
  update(run, node, { holdsWorktree: false });
  updateAttempt(run, node, { remote, ...(begins && { startedAt: at }) });
}

function updateAttempt(run: Run, id: string, change: Partial<Attempt>): void {
  const record = nodeRun(run, id);
  const latest = record.attempts.at(-1);
  if (!latest) return;
  run.nodes.set(id, { ...record, attempts: record.attempts.with(-1, { ...latest, ...change }) });
}

const STATE_AFTER: Record<Outcome["end"]["kind"], NodeState> = {
  finished: "done",
  stopped: "interrupted",
  "over-budget": "over-budget",
  failed: "failed",
};

/** A node that was stopped alone must not start again by itself, as an interrupted one does. */
function asEnded(record: NodeRun, outcome: Outcome): Outcome {
  if (outcome.end.kind !== "stopped" || !record.attempts.at(-1)?.stopRequested) return outcome;
  const message = "It was stopped on request. Its work so far is kept.";
  return { ...outcome, end: { kind: "failed", cause: STOPPED_ALONE, message } };
}

function finishAttempt(run: Run, id: string, reported: Outcome, at: number): void {
  const record = nodeRun(run, id);
  const outcome = asEnded(record, reported);
  const endedAt = record.attempts.at(-1)?.endedAt ?? at;
  updateAttempt(run, id, { outcome, usage: outcome.usage, endedAt });
  const node = locate(run, id)?.node;
  if (node && !isOpenToEdits(node)) update(run, id, { holdsWorktree: false });
  if (!record.rewound) takeEnding(run, id, outcome);
  // Recovered after a crash, and a person has since decided otherwise about this node.
  if (record.state !== "running" && record.state !== "interrupted") return;

  const state = STATE_AFTER[outcome.end.kind];
  // An attempt that was cut short is still owed.
  const request = state === "interrupted" || state === "over-budget" ? record.request : undefined;
  const work = outcome.work ?? record.work;
  update(run, id, {
    state,
    request,
    work,
    ...(node && state === "done" && takenFromWinner(run, node, outcome)),
  });
}

function takeEdit(run: Run, edit: EventOf<"worktrees.audited">["edits"][number]): void {
  const record = nodeRun(run, edit.node);
  if (record.rewound) return;
  const failed = latestOutcome(record)?.end.kind === "failed" && record.state !== "skipped";
  // Editing a failed node's worktree takes it over, unless a retry was asked for as well.
  const takenOver = edit.byHand && failed && !record.request;
  revise(run, edit.node, {
    work: edit.work,
    discarding: [],
    editedByHand: record.editedByHand || edit.byHand,
    state: takenOver ? "done" : record.state,
  });
}

/** Its work must not merge without the edits that could not be read. */
function failUnread(run: Run, id: string, message: string): void {
  const record = nodeRun(run, id);
  const outcome = latestOutcome(record);
  if (!outcome || !["done", "unchanged", "out-of-scope"].includes(record.state)) return;
  const end = { kind: "failed", cause: "worktree", message } as const;
  updateAttempt(run, id, { outcome: { ...outcome, end } });
  revise(run, id, { state: "failed" });
}

export function interruptRunningNodes(run: Run, at: number): void {
  for (const [id, record] of run.nodes) {
    if (record.state !== "running") continue;
    updateAttempt(run, id, { endedAt: at });
    update(run, id, { state: "interrupted" });
  }
}

export function restartFailedNodes(run: Run): void {
  for (const [id, record] of run.nodes) {
    // A conflict that is given to an agent again gets a new one.
    if (record.state === "failed" && run.additions.resolvers.includes(id)) continue;
    const hasRoomAgain = record.state === "over-budget" && !nodeCeilingReached(run, record);
    const node = locate(run, id)?.node;
    const failed = record.state === "failed" && (!node || deservesAnotherGo(run, node, record));
    // A stop during its acceptance leaves nothing for a worker to do.
    const onlyAccepts = failureCause(record) === STOPPED_ALONE && unacceptedOutcome(record);
    if (failed || hasRoomAgain) update(run, id, { state: onlyAccepts ? "interrupted" : "pending" });
  }
}

/** A person has agreed to run again the scripts that were cut short. */
export function restartCommands(run: Run): void {
  for (const [id, { state }] of run.nodes) {
    const node = state === "interrupted" && locate(run, id)?.node;
    if (node && !usesWorker(node)) update(run, id, { state: "pending" });
  }
}
