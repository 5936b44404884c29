import { currentStage, type Run } from "../run";
import { schedule } from "../scheduler";

/** Why a person cannot be given a checkout of the result now, if they cannot. */
export function workspaceObstacle(run: Run): string | null {
  const { state } = schedule(run);
  // Preparing it runs the proposal's commands.
  if (!run.approved) return "Nothing of this run is approved yet, so it has no workspace.";
  if (state === "landed" || state === "rejected")
    return `This run is ${state}: it has no workspace.`;
  if (state === "running" || run.landing) return "This run is at work. Wait for it, or stop it.";
  return null;
}

/** Changes when the run leaves the gate that it is at. Checking an edit or an update does not. */
export function gateName(run: Run): string {
  const planned = [...run.nodes].filter(([id]) => !run.additions.resolvers.includes(id));
  const attempts = planned.reduce((sum, [, record]) => sum + record.attempts.length, 0);
  return [run.approved, run.closed, currentStage(run)?.key, attempts].join();
}
