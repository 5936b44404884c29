// Finished work that is, or is about to be, off the result branch.
import { applyAmendment } from "./fold-revisions";
import { changedPaths } from "./node-run";
import { isComplete, nodeRun, runStages, stageRun, type Run } from "./run";

/** Says which merged waves the waiting amendment sends through their checks and gates again. */
export function describeReopened(run: Run): string | null {
  const amended = { ...run, nodes: new Map(run.nodes), stages: new Map(run.stages) };
  applyAmendment(amended);
  const [first, ...later] = runStages(run).filter(
    (stage) =>
      stage.merges && stage.wave !== null && isComplete(run, stage) && !isComplete(amended, stage),
  );
  if (!first) return null;
  const what = stageRun(amended, first).merge ? "checked" : "merged and checked";
  const again = `Wave ${first.wave} is ${what} again.`;
  return later.length === 0
    ? again
    : `${again} Later waves then leave the result branch until you continue to them.`;
}

/** Names the nodes whose finished changes a landing would not bring. */
export function describeLeftOut(run: Run): string | null {
  const ids = runStages(run)
    .flatMap(({ nodes }) => nodes.map(({ id }) => id))
    .filter((id) => !run.contents.work.has(id))
    .filter((id) => nodeRun(run, id).state === "done" && changedPaths(nodeRun(run, id)).length > 0);
  return ids.length > 0 ? `Finished but not merged, so left out: ${ids.join(", ")}.` : null;
}
