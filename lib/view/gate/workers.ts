import { addUsage } from "../../plan/budget";
import { subtasksOf } from "../../plan/design/subtasks";
import { descendantsOf } from "../../plan/graph";
import { headline } from "../../plan/headline";
import type { PlanNode } from "../../plan/plan";
import type { Report } from "../../plan/report";
import { exchangeOf } from "../../run/conversation";
import { exitOf } from "../../run/design/results";
import { refuseKeeping } from "../../run/earlier-work";
import { shownState } from "../../run/node-progress";
import { latestOutcome, spentBy, standingAttempt, type NodeState } from "../../run/node-run";
import { nodeRun, type Run } from "../../run/run";
import { formatCount, formatDuration, formatJson, formatUsd } from "../format";
import { titleOf } from "../node-names";
import { allowsFor } from "./offers";
import { attemptUrl } from "./urls";

export interface NodeLine {
  id: string;
  title: string;
  headline: string;
}

export interface WorkerView extends NodeLine {
  state: NodeState;
  facts: string[];
  report?: Report;
  /** The result of a node that has its own output schema, as JSON. */
  result?: string;
  /** What a person said to its latest attempt, with the questions that this answered. */
  exchange: { label: string; text: string }[];
  model?: string;
  transcriptHref?: string;
  canRetry: boolean;
  /** The nodes that would go without its work, if it can be dropped. */
  dependents: NodeLine[] | null;
  /** If it can be dropped, the attempt that had succeeded, which would go too. */
  earlier?: { attempt: number; canKeep: boolean };
  /** The folders in which a person can take over. */
  worktrees: string[];
}

export function nodeLine(node: PlanNode): NodeLine {
  return { id: node.id, title: titleOf(node), headline: headline(node) };
}

export function workerView(run: Run, node: PlanNode, worktrees: string[]): WorkerView {
  const record = nodeRun(run, node.id);
  const attempt = record.rewound ? undefined : standingAttempt(record);
  const { report, result } = (attempt && latestOutcome(record)) ?? {};
  const members = [node, ...subtasksOf(node)].map(({ id }) => nodeRun(run, id));
  const { usd, calls, ms } = members.map(spentBy).reduce(addUsage);
  const dropped = record.state === "skipped";
  const canDrop = !dropped && allowsFor(run, "drop", node.id);
  const tried = members.some(({ attempts }) => attempts.length > 0);
  // A script has no worker, and so no spend.
  const metered = attempt && !attempt.workerless;
  const exit = exitOf(run, node.id);
  const facts = [
    exit !== undefined && `exit ${exit}`,
    metered && attempt?.endedAt && formatDuration(ms || null),
    metered &&
      (calls === null
        ? "calls unknown"
        : `${formatCount(calls)} ${calls === 1 ? "call" : "calls"}`),
    metered && (usd === null ? "cost unknown" : formatUsd(usd)),
    record.kept
      ? `attempt ${record.kept} of ${record.attempts.length} kept`
      : attempt && attempt.number > 1 && `attempt ${attempt.number}`,
    attempt?.model,
    record.winner && `won by ${record.winner}`,
    record.editedByHand && "edited by hand",
    record.skipReason,
  ];
  return {
    ...nodeLine(node),
    state: shownState(run, node),
    facts: facts.flatMap((fact) => fact || []),
    report,
    result: formatJson(result),
    exchange: (attempt ? exchangeOf(record, attempt.number) : []).map(({ from, text }) => ({
      label: from === "person" ? "You said" : "It asked",
      text,
    })),
    model: record.model ?? node.model ?? run.proposal.settings.model,
    transcriptHref: attempt && attemptUrl(run.id, node.id, attempt.number),
    canRetry: tried && allowsFor(run, "retry", node.id),
    dependents: canDrop ? dependentsOf(run, node.id) : null,
    earlier:
      canDrop && record.earlier
        ? { attempt: record.earlier.attempt, canKeep: !refuseKeeping(run, node.id) }
        : undefined,
    worktrees:
      attempt && !dropped && node.owns.length > 0 && allowsFor(run, "resume", node.id)
        ? worktrees
        : [],
  };
}

/** Through merges and gates every later node depends on every earlier one, so those are left out. */
function dependentsOf(run: Run, id: string): NodeLine[] {
  const workers = run.proposal.plan.nodes.filter(
    ({ kind }) => kind === "agent" || kind === "script",
  );
  const links = workers.map((node) => ({
    id: node.id,
    deps: [...node.deps, ...(node.inputs ?? [])],
  }));
  const affected = descendantsOf(links, id);
  return workers.filter((node) => affected.has(node.id)).map(nodeLine);
}
