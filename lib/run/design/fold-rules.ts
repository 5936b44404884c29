// Where the fold treats a design's swarms and authored steps unlike a plain node.
import { FAULTY_STEP } from "../../plan/design/authored-step";
import {
  candidatesOf,
  dutyOf,
  isSubtask,
  servedId,
  verificationId,
} from "../../plan/design/subtasks";
import type { Outcome } from "../../plan/outcome";
import type { PlanNode } from "../../plan/plan";
import { failureCause, hasSharedFailure, isFinished, type NodeRun } from "../node-run";
import { locate, nodeRun, type Run } from "../run";
import { chooseWinner, passingCandidates } from "./swarm";

/** Who gets a node's note and model: itself, or a swarm's candidates. */
export function workersOf(run: Run, id: string): string[] {
  const node = locate(run, id)?.node;
  return node?.swarm ? candidatesOf(node).map((candidate) => candidate.id) : [id];
}

/** A step that is written again must be verified again. */
export function outdatedBy(node: PlanNode): string | undefined {
  return dutyOf(node) === "author" ? verificationId(servedId(node)) : undefined;
}

/** A subtask's work is under a ref once it ends, and a person has no reason to edit it. */
export function isOpenToEdits(node: PlanNode): boolean {
  return !isSubtask(node);
}

/** A swarm's work is its winner's. */
export function takenFromWinner(run: Run, node: PlanNode, outcome: Outcome): Partial<NodeRun> {
  const winner = node.swarm && chooseWinner(run, node, outcome);
  return winner ? { winner, work: nodeRun(run, winner).work } : {};
}

export function deservesAnotherGo(run: Run, node: PlanNode, record: NodeRun): boolean {
  // The same file would fail the same way; it goes back to its author instead.
  if (dutyOf(node) === "verification") return failureCause(record) !== FAULTY_STEP;
  const swarm = dutyOf(node) === "candidate" && locate(run, servedId(node))?.node;
  if (!swarm) return true;
  if (isFinished(nodeRun(run, swarm.id))) return false;
  return hasSharedFailure(record) || passingCandidates(run, swarm).length === 0;
}
