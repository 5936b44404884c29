import { NO_USAGE } from "../plan/budget";
import type { Outcome } from "../plan/outcome";
import { nodeCeilingReached } from "./ceilings";
import type { EventOf } from "./events";
import { reopen } from "./fold-stages";
import { audited, latestOutcome, type Attempt, type NodeRun, type NodeState } from "./node-run";
import { locate, nodeRun, type Run } from "./run";

type NodeEvent = EventOf<
  | "nodes.retried"
  | "node.dropped"
  | "node.reacted"
  | "node.skipped"
  | "paths.granted"
  | "paths.dropped"
  | "attempt.started"
  | "attempt.spent"
  | "attempt.finished"
  | "worktrees.audited"
>;

export function applyNodeEvent(run: Run, event: NodeEvent, at: number): void {
  switch (event.type) {
    case "nodes.retried":
      for (const { node, note, model = nodeRun(run, node).model } of event.retries) {
        revise(run, node, { state: "pending", request: { note }, model });
      }
      return;
    case "node.reacted": {
      const request = { note: event.note, reactionTo: event.failure };
      return update(run, event.node, { state: "pending", request });
    }
    case "node.skipped":
      return update(run, event.node, { state: "skipped", skipReason: event.reason });
    case "node.dropped":
      return revise(run, event.node, { state: "skipped", skipReason: undefined });
    case "paths.granted": {
      const granted = [...nodeRun(run, event.node).granted, ...event.paths];
      return revise(run, event.node, { granted });
    }
    case "paths.dropped": {
      const discarding = [...nodeRun(run, event.node).discarding, ...event.paths];
      return revise(run, event.node, { discarding });
    }
    case "attempt.started":
      return startAttempt(run, event, at);
    case "attempt.spent":
      return updateAttempt(run, event.node, { usage: event.usage });
    case "attempt.finished":
      return finishAttempt(run, event.node, event.outcome, at);
    case "worktrees.audited":
      run.auditDue = false;
      return event.edits.forEach((edit) => takeEdit(run, edit));
  }
}

/** Changes a node's record, and audits it again. */
export function update(run: Run, id: string, change: Partial<NodeRun>): void {
  const record = { ...nodeRun(run, id), ...change };
  const node = locate(run, id)?.node;
  run.nodes.set(id, node ? audited(run.proposal.plan, node, record) : record);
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
  const attempt: Attempt = {
    number: event.attempt,
    slot: event.slot,
    startedAt: at,
    endedAt: null,
    model: record.model,
    request: record.request,
    usage: NO_USAGE,
  };
  run.nodes.set(event.node, {
    ...record,
    state: "running",
    attempts: [...record.attempts, attempt],
    holdsWorktree: true,
    rewound: false,
  });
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

function finishAttempt(run: Run, id: string, outcome: Outcome, at: number): void {
  const record = nodeRun(run, id);
  const endedAt = record.attempts.at(-1)?.endedAt ?? at;
  updateAttempt(run, id, { outcome, usage: outcome.usage, endedAt });
  // Recovered after a crash, and a person has since decided otherwise about this node.
  if (record.state !== "running" && record.state !== "interrupted") return;

  const state = STATE_AFTER[outcome.end.kind];
  // A note still applies to an attempt that was cut short before it could answer it.
  const request = state === "interrupted" || state === "over-budget" ? record.request : undefined;
  update(run, id, { state, request, work: outcome.work ?? record.work });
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

export function interruptRunningNodes(run: Run, at: number): void {
  for (const [id, record] of run.nodes) {
    if (record.state !== "running") continue;
    updateAttempt(run, id, { endedAt: at });
    update(run, id, { state: "interrupted" });
  }
}

export function restartFailedNodes(run: Run): void {
  for (const [id, record] of run.nodes) {
    const hasRoomAgain = record.state === "over-budget" && !nodeCeilingReached(run, record);
    if (record.state === "failed" || hasRoomAgain) update(run, id, { state: "pending" });
  }
}
