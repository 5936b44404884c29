// A design's own human gates: which of them a click passes, and what it answers.
import { stepsOf } from "../../plan/design/authored-step";
import { isOwnGate } from "../../plan/design/gate-answers";
import { dutyOf, servedId } from "../../plan/design/subtasks";
import type { Plan, PlanNode } from "../../plan/plan";
import type { Refusal } from "../refusal";
import type { EventOf } from "../events";
import { judge } from "../fold-checks";
import { locate, runStages, stageRun, type Run } from "../run";
import { OPENING, stagesOf, type Stage } from "../stages";
import { unmetCondition } from "./results";

type Passing = Pick<EventOf<"run.continued">, "gates" | "answer">;

function ownGates({ nodes }: Plan, stage: Stage | undefined): PlanNode[] {
  return (stage?.gates ?? []).flatMap((gate) =>
    nodes.filter((node) => node.id === gate && isOwnGate(node)),
  );
}

const openingOf = (plan: Plan): Stage | undefined =>
  stagesOf(plan).find(({ key }) => key === OPENING);

/** Those after a stage that apply, and that nobody has passed. */
export function openGates(run: Run, stage: Stage): PlanNode[] {
  const { continued, passed = [] } = stageRun(run, stage);
  return ownGates(run.proposal.plan, stage).filter(
    (gate) => !continued && !passed.includes(gate.id) && !unmetCondition(run, gate),
  );
}

/** Those before all work, unless they wait so that a step can be read once it is written. */
export function gatesAtApproval(plan: Plan): PlanNode[] {
  if (stepsOf(plan).length > 0) return [];
  return ownGates(plan, openingOf(plan)).filter(({ when }) => !when);
}

/** Those after all work. */
export function gatesAtLanding(run: Run): PlanNode[] {
  const placed = runStages(run).flatMap(({ gates }) => gates);
  return run.proposal.plan.nodes.filter(
    (gate) => isOwnGate(gate) && !placed.includes(gate.id) && !unmetCondition(run, gate),
  );
}

/** One click passes all that were shown. An answer is to the first, so it passes only that. */
function passing(shown: PlanNode[], answer: string | undefined): Passing | Refusal {
  const gates = shown.map(({ id }) => id);
  if (answer === undefined) return { gates };
  if (gates.length > 0) return { gates: gates.slice(0, 1), answer: answer.trim() };
  return { refused: "No gate of the plan asks a question here, so nothing would read an answer." };
}

export function passingByContinue(run: Run, stage: Stage, answer?: string): Passing | Refusal {
  const shown = openGates(run, stage);
  return shown.length === 0 && answer === undefined ? {} : passing(shown, answer);
}

/** The approval of an amendment passes no gate. */
export function passingByApproval(run: Run, answer?: string): Passing | Refusal {
  const { plan } = run.amendment?.proposal ?? run.proposal;
  if (!openingOf(plan) && answer === undefined) return {};
  return passing(run.approved ? [] : gatesAtApproval(plan), answer);
}

/** Without `gates`, as in the first release's logs, it passes all that follow the stage. */
export function takePassing(run: Run, key: string, { gates, answer }: Passing): void {
  const record = stageRun(run, { key });
  const stage = runStages(run).find((one) => one.key === key);
  if (!gates || !stage) return void run.stages.set(key, { ...record, continued: true });

  const [first] = gates;
  if (first && answer !== undefined) run.answers = new Map(run.answers).set(first, answer);
  const passed = [...(record.passed ?? []), ...gates];
  run.stages.set(key, { ...record, passed });
  // An answer may have made a further gate apply, whose question nobody has seen.
  run.stages.set(key, { ...record, passed, continued: openGates(run, stage).length === 0 });
}

export function takeApproval(run: Run, event: Passing): void {
  if (openingOf(run.proposal.plan)) takePassing(run, OPENING, event);
}

/** What a person read at the last gate before a step is not what its author now writes. */
export function holdForRewrite(run: Run, node: PlanNode): void {
  const own = dutyOf(node) === "author" && locate(run, servedId(node))?.stage;
  if (!own) return;
  const stages = runStages(run);
  const gated = stages
    .slice(0, stages.indexOf(own))
    .findLast((stage) => stageRun(run, stage).passed?.length || openGates(run, stage).length);
  if (!gated || !stageRun(run, gated).continued) return;
  run.stages.set(gated.key, { ...stageRun(run, gated), continued: false, passed: [] });
  // While the run was past it, nothing asked its merge for what an amendment has added.
  judge(run);
}
