import type { BriefContext } from "../plan/brief";
import type { PlanNode } from "../plan/plan";
import { changedPaths, isFinished, latestOutcome } from "./node-run";
import { nodeRun, runStages, type Run } from "./run";
import { upstreamInStage, type Stage } from "./stages";

export function briefContext(run: Run, stage: Stage, node: PlanNode): BriefContext {
  const stages = runStages(run);
  const before = stages.slice(0, stages.indexOf(stage)).flatMap(({ nodes }) => nodes);
  const own = nodeRun(run, node.id);

  const earlier = [...before, ...upstreamInStage(stage, node)].flatMap(({ id, wave }) => {
    const record = nodeRun(run, id);
    if (!isFinished(record) || record.skipReason) return [];
    const report = latestOutcome(record)?.report;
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
    continues: changedPaths(own).length > 0,
    note: own.request?.note,
    labels: Object.fromEntries(run.proposal.repos.map(({ name, label }) => [name, label])),
  };
}
