import { subtasksOf, usesWorker } from "../plan/design/subtasks";
import type { Outcome } from "../plan/outcome";
import type { PlanNode } from "../plan/plan";
import { authoringFailed } from "./design/authoring";
import { passingCandidates } from "./design/swarm";
import { workerAttempts, type NodeRun, type NodeState } from "./node-run";
import { nodeRun, type Run } from "./run";

/** What a worker handed in before its acceptance was cut short. */
export function unacceptedOutcome(record: NodeRun): Outcome | undefined {
  const outcome = workerAttempts(record).at(-1)?.outcome;
  return outcome?.awaitsAcceptance ? outcome : undefined;
}

/** Whether the node's next attempt starts a worker, and so counts as a dispatch. */
export function needsWorker(run: Run, node: PlanNode): boolean {
  const record = nodeRun(run, node.id);
  if (node.swarm) return passingCandidates(run, node).length > 0;
  return usesWorker(node) && !(record.state === "interrupted" && unacceptedOutcome(record));
}

/** A node that waits for its candidates or its author is shown in their state. */
export function shownState(run: Run, node: PlanNode): NodeState {
  const { state } = nodeRun(run, node.id);
  if (state !== "pending") return state;
  const states = subtasksOf(node).map(({ id }) => nodeRun(run, id).state);
  const telling = (["running", "over-budget", "interrupted"] as const).find((one) =>
    states.includes(one),
  );
  return telling ?? (authoringFailed(run, node.id) ? "failed" : state);
}
