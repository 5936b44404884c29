import { composeBrief } from "../briefs/brief";
import { briefContext } from "../briefs/context";
import { isSubtask, usesWorker } from "../plan/design/subtasks";
import { includesPath } from "../plan/outcome";
import type { CommandResult } from "../plan/work";
import { resultOf } from "../run/design/results";
import { needsWorker } from "../run/node-progress";
import {
  isQueued,
  latestOutcome,
  spentBy,
  STOPPED_ALONE,
  workerAttempts,
  type Attempt,
  type NodeRun,
} from "../run/node-run";
import { describeLoss } from "../run/remote-status";
import { locate, nodeRun, runStages, stageRun, type Run } from "../run/run";
import { latestRef } from "../run/status";
import { formatJson } from "./format";
import { nodeMeters } from "./meters";
import { conversationOf } from "./node-conversation";
import { detailsOf, type AttemptView, type NodeDetails, type NodeWork } from "./node-details";
import { pathLabel } from "./node-names";
import { runOverlay } from "./run-overlay";
import { NODE_MARKS, QUEUED_MARK, RUN_MARKS, type Mark } from "./states";
import { subtaskLines, subtaskMark, asSubtask } from "./subtask-details";

/** `prompt` is what takes the place of `brief` for an agent whose session goes on. */
export type StoredBrief = (
  node: string,
  attempt: number,
) => { brief: string; prompt?: string } | null;

export function runDetails(
  run: Run,
  stored: StoredBrief,
  id: string,
  now?: number,
): NodeDetails | null {
  const { plan, warnings, settings } = run.proposal;
  const node = plan.nodes.find((candidate) => candidate.id === id) ?? locate(run, id)?.node;
  if (!node) return null;
  const record = nodeRun(run, id);
  const result = (node.outputSchema ?? node.gate) && resultOf(run, id);
  const isWork = node.kind !== "human-gate";
  const details: NodeDetails = {
    ...detailsOf(
      plan,
      record.model && isWork ? { ...node, model: record.model } : node,
      warnings,
      settings,
    ),
    mark: runOverlay(run)(node).mark,
    brief: usesWorker(node) ? briefOf(run, stored, id) : undefined,
    work: record.attempts.length > 0 ? workOf(run, record, now) : undefined,
    conversation: conversationOf(run, node),
    canStop: record.state === "running",
    commands: commandsRunBy(run, id),
    result: formatJson(result),
    skipped: record.skipReason,
  };
  if (node.swarm) details.kind = "Swarm · the spend, brief and transcript here are its referee's";
  if (!isSubtask(node)) return { ...details, subtasks: subtaskLines(run, node) };
  return { ...asSubtask(details, node), mark: subtaskMark(run, node) };
}

function briefOf(run: Run, stored: StoredBrief, id: string): NodeDetails["brief"] {
  const found = locate(run, id);
  if (!found) return undefined;
  const attempt = workerAttempts(nodeRun(run, id)).at(-1)?.number;
  const told = attempt !== undefined && stored(id, attempt);
  if (!told) {
    // Until it has passing candidates, a swarm has no referee to tell anything.
    if (found.node.swarm && !needsWorker(run, found.node)) return undefined;
    return {
      text: composeBrief(run.proposal.plan, found.node, briefContext(run, found.stage, found.node)),
      caption: "What it would be told if it started now.",
    };
  }
  const exactly = `Exactly what ${found.node.swarm ? "the referee of " : ""}attempt ${attempt} was told`;
  if (!told.prompt) return { text: told.brief, caption: `${exactly}.` };
  return {
    text: `${told.prompt.trimEnd()}\n\n${"─".repeat(40)}\n\n${told.brief}`,
    caption: `${exactly}: the part above the line if its session could go on, and otherwise the part below.`,
  };
}

/** A merge's checks, or the set-up and acceptance of a node's latest attempt. */
function commandsRunBy(run: Run, id: string): CommandResult[] {
  const stage = runStages(run).find(({ mergeNode }) => mergeNode === id);
  const results = stage
    ? stageRun(run, stage).merge?.results
    : latestOutcome(nodeRun(run, id))?.commands;
  return results ?? [];
}

function workOf(run: Run, record: NodeRun, now?: number): NodeWork {
  const outcome = latestOutcome(record);
  return {
    attempts: record.attempts.map((attempt) => attemptView(record, attempt)),
    spent: workerAttempts(record).length > 0 ? spentBy(record) : undefined,
    meters: nodeMeters(run, record, now),
    changes: record.work.flatMap(({ repo, changes }) =>
      changes.map(({ path, status }) => ({
        path: pathLabel({ repo, path }),
        status,
        outside: includesPath(record.outside, { repo, path }),
      })),
    ),
    report: outcome?.report,
    notes: outcome?.notes ?? [],
    ref: latestRef(record) ?? undefined,
  };
}

function attemptView(record: NodeRun, attempt: Attempt): AttemptView {
  const { number, model, usage, outcome } = attempt;
  const end = outcome?.end;
  const message =
    end?.kind === "failed"
      ? end.message
      : end?.kind === "over-budget"
        ? `It reached its ceiling of ${end.ceiling}.`
        : describeLoss(attempt.remote);
  const machine = attempt.remote?.machine;
  const mark = attemptMark(record, attempt);
  return { number, model, machine, usage, message, mark };
}

function attemptMark(record: NodeRun, attempt: Attempt): Mark {
  const kind = attempt.outcome?.end.kind;
  if (kind === "finished") return { ...NODE_MARKS.done, label: "Finished" };
  if (attempt.remote?.phase === "lost") return NODE_MARKS.interrupted;
  const end = attempt.outcome?.end;
  if (kind === "stopped" || (end?.kind === "failed" && end.cause === STOPPED_ALONE))
    return RUN_MARKS.stopped;
  if (kind) return NODE_MARKS[kind];
  const isLive = record.state === "running" && attempt === record.attempts.at(-1);
  if (isLive && isQueued(record)) return QUEUED_MARK;
  return isLive ? NODE_MARKS.running : NODE_MARKS.interrupted;
}
