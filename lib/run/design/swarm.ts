import { candidatesOf } from "../../plan/design/subtasks";
import { asItIs, type Outcome } from "../../plan/outcome";
import type { PlanNode } from "../../plan/plan";
import { describeProblem, hasSucceeded, type NodeRun } from "../node-run";
import { nodeRun, type Run } from "../run";

export function hasLost({ state }: NodeRun): boolean {
  return state === "failed" || state === "out-of-scope";
}

export function passingCandidates(run: Run, swarm: PlanNode): string[] {
  return candidatesOf(swarm).flatMap(({ id }) => (hasSucceeded(nodeRun(run, id)) ? id : []));
}

export interface Candidate {
  id: string;
  /** Why it cannot win. */
  fault?: string;
  start?: string;
  commit?: string;
}

export function describeCandidates(run: Run, swarm: PlanNode): Candidate[] {
  return candidatesOf(swarm).map(({ id }) => {
    const record = nodeRun(run, id);
    const { start, commit } = record.work[0] ?? {};
    const fault = describeProblem("It", record) ?? "It has not finished.";
    return hasSucceeded(record) ? { id, start, commit } : { id, fault };
  });
}

/** The referee chooses among those that passed. If it names none of them, the first wins. */
export function chooseWinner(run: Run, swarm: PlanNode, outcome: Outcome): string | undefined {
  const named = (asItIs(outcome)?.result as { winner?: unknown } | undefined)?.winner;
  const passing = passingCandidates(run, swarm);
  const isNamed = (id: string): boolean =>
    id === named ||
    nodeRun(run, id).work.some(({ ref, commit }) => [ref, commit].some((name) => name === named));
  return passing.find(isNamed) ?? passing[0];
}
