import { isOwnGate } from "../../plan/design/gate-answers";
import type { PlanNode } from "../../plan/plan";
import { changedRepos } from "../requests";
import { currentStage, type Run } from "../run";
import type { RunState } from "../schedule";
import { gatesAtApproval, gatesAtLanding, openGates } from "./gates";

/** What `--json` prints for one of a design's own gates. */
export interface GateStatus {
  id: string;
  question: string;
  /** The next approval, continue or landing passes it. */
  waiting: boolean;
  answer: string | null;
}

/** The design's own gates that the way on from `state` passes. */
export function waitingGates(run: Run, state: RunState): PlanNode[] {
  if (state === "awaiting-approval") return run.approved ? [] : gatesAtApproval(run.proposal.plan);
  const stage = state === "awaiting-continue" && currentStage(run);
  if (stage) return openGates(run, stage);
  const lands = (state === "done" || state === "ended") && changedRepos(run).length > 0;
  return lands || state === "done" ? gatesAtLanding(run) : [];
}

export function gateStatuses(run: Run, state: RunState): GateStatus[] {
  return run.proposal.plan.nodes.filter(isOwnGate).map((gate) => ({
    id: gate.id,
    question: gate.task,
    waiting: waitingGates(run, state).includes(gate),
    answer: run.answers.get(gate.id) || null,
  }));
}
