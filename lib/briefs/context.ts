import { dutyOf, servedId, usesWorker, verificationId } from "../plan/design/subtasks";
import { asShown, type OutcomeReader } from "../plan/outcome";
import type { PlanNode } from "../plan/plan";
import { basesOf } from "../run/additions/addition";
import { remainingFor } from "../run/ceilings";
import { exitOf, resultOf, unmetCondition } from "../run/design/results";
import { describeCandidates } from "../run/design/swarm";
import { changedPaths, isFinished, latestOutcome } from "../run/node-run";
import { headOf } from "../run/proposal";
import { nodeRun, runStages, type Run } from "../run/run";
import { upstreamInStage, type Stage } from "../run/stages";
import { askMinutesFor } from "../settings/asking";
import type { BriefContext } from "./brief";
import { claimRules } from "./claims";
import { describeAsking } from "./conversation";
import type { Feedback, Input } from "./design";

/** Faults that Wavegate found after the worker had ended, and that it cannot know of. */
const FOUND_AFTERWARDS = ["acceptance", "result", "step"];

export function briefContext(
  run: Run,
  stage: Stage,
  node: PlanNode,
  read: OutcomeReader = asShown,
): BriefContext {
  const { settings } = run.proposal;
  const stages = runStages(run);
  const before = stages
    .slice(0, stages.indexOf(stage))
    .flatMap(({ nodes }) => nodes.filter(usesWorker));
  const own = nodeRun(run, node.id);

  const earlier = [...before, ...upstreamInStage(stage, node)].flatMap(({ id, wave }) => {
    const record = nodeRun(run, id);
    if (!isFinished(record) || record.skipReason) return [];
    const report = read(latestOutcome(record))?.report;
    return {
      node: id,
      wave,
      dropped: record.state === "skipped",
      files: changedPaths(record),
      notes: report?.notes,
      deviations: report?.interface_deviations?.map(({ description }) => description) ?? [],
    };
  });

  return {
    earlier,
    granted: own.granted,
    claimRules: claimRules(settings, node),
    continues: changedPaths(own).length > 0,
    conversation: own.conversation,
    asking: describeAsking(askMinutesFor(settings, node), node.worker ?? settings.worker.kind),
    labels: Object.fromEntries(run.proposal.repos.map(({ name, label }) => [name, label])),
    failure: lastFailure(run, dutyOf(node) === "author" ? verificationId(servedId(node)) : node.id),
    inputs: node.inputs?.map((id) => inputOf(run, id, read)),
    worker: run.proposal.settings.worker.kind,
    workplace: run.proposal.settings,
    limits: remainingFor(run, own),
    base: headOf(basesOf(run)),
    candidates: node.swarm && describeCandidates(run, node),
  };
}

function inputOf(run: Run, id: string, read: OutcomeReader): Input {
  const gate = run.proposal.plan.nodes.find((node) => node.id === id && node.gate);
  const unmet = gate && unmetCondition(run, gate);
  if (unmet) return { node: id, skipped: unmet };
  const { state, skipReason = "A person dropped it." } = nodeRun(run, id);
  return {
    node: id,
    exit: exitOf(run, id),
    ...(state === "skipped" ? { skipped: skipReason } : { result: resultOf(run, id, read) }),
  };
}

function lastFailure(run: Run, id: string): Feedback["failure"] {
  const { outcome } =
    nodeRun(run, id).attempts.findLast((one) => one.outcome && !one.discarded) ?? {};
  if (outcome?.end.kind !== "failed" || !FOUND_AFTERWARDS.includes(outcome.end.cause)) return;
  const output = outcome.end.cause === "result" ? "" : outcome.commands.at(-1)?.tail;
  return { message: outcome.end.message, output: output ?? "" };
}
