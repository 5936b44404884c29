// Where the scheduler treats a design's scripts, swarms and authored steps unlike a plain node.
import { candidatesOf, dutyOf } from "../../plan/design/subtasks";
import type { PlanNode } from "../../plan/plan";
import { hasSharedFailure, isFinished } from "../node-run";
import { nodeRun, type Run } from "../run";
import { authoringStage, type Stage } from "../stages";
import { hasLost } from "./swarm";

const isVerification = (node: PlanNode): boolean => dutyOf(node) === "verification";

/** Those whose node is unfinished. A candidate that lost holds nobody up. */
export function neededSubtasks(run: Run, stage: Stage): PlanNode[] {
  return stage.subtasks.filter(({ id, duty, serves }) => {
    const record = nodeRun(run, id);
    const lost = duty === "candidate" && hasLost(record) && !hasSharedFailure(record);
    return !lost && !isFinished(nodeRun(run, serves));
  });
}

/** A referee waits for its candidates, and steps are verified one at a time. */
export function waitsForSubtask(run: Run, node: PlanNode, open: Set<string>): boolean {
  if (!isVerification(node)) return candidatesOf(node).some(({ id }) => open.has(id));
  return authoringStage(run.proposal.plan)
    .subtasks.filter(isVerification)
    .some(({ id }) => open.has(id) && nodeRun(run, id).state === "running");
}

/** Nobody knows how far a script got, or whether doing that again is harmless. */
export function wasCutShort(run: Run, node: PlanNode): boolean {
  const mayHaveActed = node.steps?.length || (node.script && !node.script.builtIn);
  const isCommand = node.kind !== "agent" || node.role === "smoke";
  const interrupted = nodeRun(run, node.id).state === "interrupted";
  return interrupted && isCommand && !!mayHaveActed && !isVerification(node);
}
