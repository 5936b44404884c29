// Finished work that is, or is about to be, off the result branch.
import { applyAmendment } from "./fold-revisions";
import { changedPaths } from "./node-run";
import { sameHeads } from "./proposal";
import { hasPassedChecks, isComplete, nodeRun, runStages, stageRun, type Run } from "./run";

/** Says which merged waves the waiting amendment sends through their checks and gates again. */
export function describeReopened(run: Run): string | null {
  const amended = { ...run, nodes: new Map(run.nodes), stages: new Map(run.stages) };
  applyAmendment(amended);
  const [first, ...later] = runStages(run)
    .filter((stage) => stage.merges && isComplete(run, stage) && !isComplete(amended, stage))
    .flatMap(({ wave }) => wave ?? []);
  if (first === undefined) return null;
  const again = `Wave ${first} is merged and checked again.`;
  return later.length === 0
    ? again
    : `${again} Later waves then leave the result branch until you continue to them.`;
}

/** Names the nodes whose finished changes a landing would not bring. */
export function describeLeftOut(run: Run): string | null {
  const stages = runStages(run);
  const lastOnBranch = stages.findLastIndex((stage) => {
    const { merge, superseded } = stageRun(run, stage);
    return [merge, ...superseded].some(
      (one) => one && hasPassedChecks(one) && sameHeads(one.heads, run.heads),
    );
  });
  const ids = stages
    .slice(lastOnBranch + 1)
    .flatMap(({ nodes }) => nodes.map(({ id }) => id))
    .filter((id) => nodeRun(run, id).state === "done" && changedPaths(nodeRun(run, id)).length > 0);
  return ids.length > 0 ? `Finished but not merged, so left out: ${ids.join(", ")}.` : null;
}
