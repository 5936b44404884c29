import { addUsage } from "../plan/budget";
import { subtasksOf } from "../plan/design/subtasks";
import type { PlanNode } from "../plan/plan";
import { isAsking } from "../run/conversation";
import { exitOf, noGateApplies, unmetCondition } from "../run/design/results";
import { shownState } from "../run/node-progress";
import { failureCause, isQueued, isWorking, spentBy, STOPPED_ALONE } from "../run/node-run";
import { changedRepos } from "../run/requests";
import {
  currentStage,
  hasPassedChecks,
  isComplete,
  nodeRun,
  runStages,
  stageRun,
  type Run,
} from "../run/run";
import { schedule, type RunState } from "../run/scheduler";
import type { Stage } from "../run/stages";
import { hasNoChecks, NOT_CHECKED } from "./checked";
import { formatCount, formatDuration, formatUsd } from "./format";
import { nodeMeters } from "./meters";
import type { CardStatus } from "./scene";
import { NODE_MARKS, QUEUED_MARK, RUN_MARKS, type Mark } from "./states";

const PASSED: Mark = { label: "Passed", tone: "ok", glyph: "check" };
const NEEDS_YOU: Mark = { label: "Needs you", tone: "accent", glyph: "person" };

/** For a plan that can be approved. */
export function approvalOverlay({ gate }: PlanNode): CardStatus {
  return gate === "approve" ? { mark: NEEDS_YOU, offers: "approve" } : {};
}

/** Marks each node with what the run knows about it. With `now`, live workers get meters. */
export function runOverlay(run: Run, now?: number): (node: PlanNode) => CardStatus {
  const { state } = schedule(run);
  const stages = runStages(run);
  return (node) => {
    if (node.kind === "human-gate") return gateStatus(run, state, node, stages);
    if (!run.approved) return {};
    if (node.kind !== "merge" || node.wave === null) return workerStatus(run, node, now);
    const stage = stages.find(({ mergeNode }) => mergeNode === node.id);
    return stage ? { mark: mergeMark(run, state, stage) } : {};
  };
}

export function canLand(run: Run): boolean {
  const { state } = schedule(run);
  return (state === "done" || state === "ended") && changedRepos(run).length > 0;
}

function workerStatus(run: Run, node: PlanNode, now?: number): CardStatus {
  const record = nodeRun(run, node.id);
  if (isQueued(record)) return { mark: QUEUED_MARK };
  const members = [record, ...subtasksOf(node).map(({ id }) => nodeRun(run, id))];
  const exit = exitOf(run, node.id);
  const mark: Mark = members.some(isAsking)
    ? NEEDS_YOU
    : failureCause(record) === STOPPED_ALONE
      ? RUN_MARKS.stopped
      : exit
        ? { label: `Exit ${exit}`, tone: "warn", glyph: "alert" }
        : NODE_MARKS[shownState(run, node)];
  if (members.every(({ attempts }) => attempts.length === 0)) return { mark };
  const { calls, usd } = members.map(spentBy).reduce(addUsage);
  const ms = node.swarm ? 0 : spentBy(record).ms;
  const facts = [
    record.winner && `${record.winner} won`,
    calls !== null && `${formatCount(calls)} ${calls === 1 ? "call" : "calls"}`,
    usd !== null && formatUsd(usd),
    record.state !== "running" && ms > 0 && formatDuration(ms),
    record.attempts.length > 1 && `attempt ${record.attempts.length}`,
  ].flatMap((fact) => fact || []);
  const meters = now !== undefined && isWorking(record) ? nodeMeters(run, record, now) : undefined;
  return { mark, ...(facts.length > 0 && { facts }), meters };
}

function mergeMark(run: Run, state: RunState, stage: Stage): Mark {
  const { merge, conflict } = stageRun(run, stage);
  if (conflict) return { label: "Conflict", tone: "danger", glyph: "alert" };
  if (!merge) return NODE_MARKS.pending;
  if (!merge.results) {
    return state === "running"
      ? { ...NODE_MARKS.running, label: "Checking" }
      : NODE_MARKS.interrupted;
  }
  if (!hasPassedChecks(merge)) return NODE_MARKS.failed;
  // Green would claim that something verified it.
  return merge.results.length > 0 && !hasNoChecks(run) ? PASSED : NOT_CHECKED;
}

function gateStatus(run: Run, state: RunState, node: PlanNode, stages: Stage[]): CardStatus {
  const stage = stages.find(({ gates }) => gates.includes(node.id));
  if (stage) {
    if (!run.approved) return {};
    const { continued, passed } = stageRun(run, stage);
    if (isComplete(run, stage) && unmetCondition(run, node)) {
      // The answer that decides on it may be still to come.
      return !continued && stage.gates.includes(node.when?.node ?? "")
        ? {}
        : { mark: NODE_MARKS.skipped };
    }
    if (continued || passed?.includes(node.id)) return { mark: PASSED };
    if (stage !== currentStage(run) || !isComplete(run, stage)) return {};
    if (state === "ended") return { mark: { ...RUN_MARKS.ended, label: "Ended here" } };
    if (state !== "awaiting-continue") return {};
    const last = stage.gates.findLast((id) => !noGateApplies(run, [id]));
    return { mark: NEEDS_YOU, offers: node.id === last ? "continue" : undefined };
  }
  if (node.gate === "approve") {
    if (state === "rejected") return { mark: RUN_MARKS.rejected };
    if (state === "awaiting-approval") return approvalOverlay(node);
    return { mark: { ...PASSED, label: "Approved" } };
  }
  // A design's own gate after all work is passed by landing.
  if (state === "landed") return { mark: node.declared ? PASSED : RUN_MARKS.landed };
  return canLand(run) ? { mark: NEEDS_YOU, offers: node.declared ? undefined : "land" } : {};
}
