// Finished work that is, or is about to be, off the result branch.
import { applyAmendment } from "./fold-revisions";
import { changedPaths, hasSucceeded, isFinished } from "./node-run";
import { currentStage, isComplete, nodeRun, runStages, stageRun, type Run } from "./run";

function withAmendment(run: Run, amendment = run.amendment): Run {
  const amended = { ...run, amendment, nodes: new Map(run.nodes), stages: new Map(run.stages) };
  applyAmendment(amended);
  return amended;
}

/** Every node that an amendment runs again: those chosen, and those that only read their result. */
export function runsAgain(run: Run, amendment = run.amendment): string[] {
  if (!amendment) return [];
  const amended = withAmendment(run, amendment);
  const isUndone = (id: string): boolean =>
    hasSucceeded(nodeRun(run, id)) && nodeRun(amended, id).state === "pending";
  return amendment.proposal.plan.nodes
    .map(({ id }) => id)
    .filter((id) => amendment.rerun.includes(id) || isUndone(id));
}

/** Says what the waiting amendment takes up again, besides the nodes that it runs again. */
export function describeReopened(run: Run): string | null {
  const amended = withAmendment(run);
  const parts = [
    describeRemoved(run, amended),
    describeResumed(amended),
    describeRemerged(run, amended),
  ];
  return parts.filter(Boolean).join(" ") || null;
}

/** Renaming a task, or a list's section, removes its worker just as deleting it does. */
function describeRemoved(run: Run, amended: Run): string | null {
  const kept = new Set(amended.proposal.plan.nodes.map(({ id }) => id));
  const ids = run.proposal.plan.nodes
    .map(({ id }) => id)
    .filter((id) => !kept.has(id) && hasSucceeded(nodeRun(run, id)))
    .filter((id) => changedPaths(nodeRun(run, id)).length > 0);
  if (ids.length === 0) return null;
  return `The finished work of ${ids.join(", ")} is no longer in the plan, and leaves the result.`;
}

/** An approval is also a resume, which a person who only changes a check may not expect. */
function describeResumed(amended: Run): string | null {
  if (amended.closed !== "ended") return null;
  const stage = currentStage(amended);
  const unfinished = (stage?.nodes ?? [])
    .map(({ id }) => id)
    .filter((id) => !isFinished(nodeRun(amended, id)));
  const starts = unfinished.length > 0 ? `, and runs ${unfinished.join(", ")}` : "";
  return `This run was ended. Approving opens it again${starts}.`;
}

/** Which merged waves go through their checks and gates again. */
function describeRemerged(run: Run, amended: Run): string | null {
  const [first, ...later] = runStages(run).filter(
    (stage) =>
      stage.merges && stage.wave !== null && isComplete(run, stage) && !isComplete(amended, stage),
  );
  if (!first) return null;
  const what = stageRun(amended, first).merge ? "checked" : "merged and checked";
  const again = `${first.wave === 0 ? "The scaffold step" : `Wave ${first.wave}`} is ${what} again.`;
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
