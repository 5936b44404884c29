import { ANSWER, answerValue } from "../../plan/design/gate-answers";
import { mergeResult, smokeResult } from "../../plan/design/result-schema";
import { asItIs, asShown, type OutcomeReader } from "../../plan/outcome";
import type { PlanNode } from "../../plan/plan";
import { sameValue } from "../amendment";
import { hasSucceeded, latestOutcome } from "../node-run";
import { headOf } from "../proposal";
import { hasPassedChecks, nodeRun, runStages, stageRun, type Run } from "../run";

/** What a node has answered, for the inputs and conditions of later ones. */
export function resultOf(run: Run, id: string, read: OutcomeReader = asShown): unknown {
  const node = run.proposal.plan.nodes.find((candidate) => candidate.id === id);
  if (!node) return undefined;
  if (node.kind === "human-gate") return gateResult(run, node);
  const merged = runStages(run).find(({ mergeNode }) => mergeNode === id);
  if (merged) {
    const { merge } = stageRun(run, merged);
    return merge && hasPassedChecks(merge)
      ? mergeResult(node.outputSchema, headOf(merge.heads))
      : undefined;
  }

  const record = nodeRun(run, id);
  if (record.skipReason && record.skipReason === declaredSkip(node)) {
    return smokeResult(node.outputSchema, "", null);
  }
  if (!hasSucceeded(record)) return undefined;
  return read(latestOutcome(record.winner ? nodeRun(run, record.winner) : record))?.result;
}

function gateResult(run: Run, gate: PlanNode): unknown {
  const stage = runStages(run).find(({ gates }) => gates.includes(gate.id));
  if (!stage || !gate.declared || unmetCondition(run, gate)) return undefined;
  const { continued, passed } = stageRun(run, stage);
  if (!continued && !passed?.includes(gate.id)) return undefined;
  return { [ANSWER]: answerValue(run.proposal.plan, gate.id, run.answers.get(gate.id)) };
}

/** The status with which a script that has finished exited. A design may allow several. */
export function exitOf(run: Run, id: string): number | undefined {
  const record = nodeRun(run, id);
  const isScript = run.proposal.plan.nodes.some((node) => node.id === id && node.script);
  if (!isScript || !hasSucceeded(record)) return undefined;
  return latestOutcome(record)?.commands.findLast((command) => command.id === "script")?.exit;
}

function declaredSkip({ role, skip }: PlanNode): string | undefined {
  return role === "smoke" && skip ? `The design skips it: ${skip}` : undefined;
}

export function unmetCondition(run: Run, { when }: PlanNode): string | undefined {
  if (!when) return undefined;
  const result = { exit: exitOf(run, when.node), ...(resultOf(run, when.node, asItIs) ?? {}) };
  const value = Object.entries(result).find(([field]) => field === when.field)?.[1];
  if (value !== undefined && sameValue(value, when.equals)) return undefined;
  return `It runs only when ${when.node}.${when.field} is ${JSON.stringify(when.equals)}.`;
}

/** What its condition reads is known already, and is not what it looks for. */
export function isRuledOut(run: Run, node: PlanNode): boolean {
  const source = node.when?.node;
  const isKnown = !!source && (resultOf(run, source) ?? exitOf(run, source)) !== undefined;
  return isKnown && !nodeRun(run, node.id).request && !!unmetCondition(run, node);
}

/** Why a node whose turn has come has nothing to do. */
export function reasonToSkip(run: Run, node: PlanNode): string | undefined {
  return unmetCondition(run, node) ?? declaredSkip(node);
}

/** Whether every one of these human gates has a condition that does not hold. */
export function noGateApplies(run: Run, gates: string[]): boolean {
  const nodes = run.proposal.plan.nodes.filter(({ id }) => gates.includes(id));
  return nodes.every((gate) => unmetCondition(run, gate));
}
