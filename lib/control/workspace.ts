import { setTimeout as sleep } from "node:timers/promises";
import { requireInPlace } from "../draft/repos";
import { UserError } from "../plan/user-error";
import { workspaceObstacle } from "../run/additions/workspace";
import type { Run } from "../run/run";
import { appointKeeper, readKeeper, stopKeeper, type Keeper } from "../store/keeper";
import { loadRun } from "../store/runs";
import { inspectWorkspace } from "../store/workspace";
import { launchHeld } from "./launch";
import type { Decider } from "./record-decision";

const POLL_MS = 40;
/** A page follows the rest by itself, and a terminal has better things to do than wait for ever. */
const WAITS_MS = { dashboard: 1_500, cli: 60_000 };

async function requireAtRest(id: string): Promise<Run> {
  const run = await loadRun(id);
  const obstacle = workspaceObstacle(run);
  if (obstacle) throw new UserError(obstacle);
  requireInPlace(run);
  return run;
}

/** Edits that are not recorded stay where they are, even on an earlier result. */
export async function needsFilling(run: Run): Promise<boolean> {
  const state = await inspectWorkspace(run);
  if (!state) return true;
  // A conflict in a manifest fails the install, which is worth another try once it is resolved.
  return state.unrecorded.length === 0 && (!state.isCurrent || !!state.filled.failed);
}

/** Makes the workspace hold the run's newest result. */
export async function openRunWorkspace(id: string, { by }: Decider): Promise<Run> {
  const run = await requireAtRest(id);
  if (readKeeper(id)?.phase !== "preparing") {
    if (!(await needsFilling(run))) return run;
    await stopKeeper(id);
    startKeeper(id, false);
  }
  await untilSettled(id, by);
  return loadRun(id);
}

/** Serves the app from the workspace. One that is served already, and from the newest result, stays. */
export async function previewRun(id: string, stop: boolean, { by }: Decider): Promise<Run> {
  if (stop) return stopKeeper(id).then(() => loadRun(id));
  const run = await requireAtRest(id);
  if (!run.proposal.settings.preview) {
    throw new UserError("This run has no preview command. Amend it to give it one.");
  }
  const keeper = readKeeper(id);
  const isOnItsWay = keeper?.previews && keeper.phase !== "ended";
  if (!isOnItsWay || (keeper.phase !== "preparing" && (await needsFilling(run)))) {
    await stopKeeper(id);
    startKeeper(id, true);
  }
  await untilSettled(id, by);
  return loadRun(id);
}

function startKeeper(id: string, previews: boolean): void {
  const held = launchHeld("keeper.js", id);
  try {
    appointKeeper(id, { process: held.process, previews, phase: "preparing" });
  } finally {
    held.release();
  }
}

async function untilSettled(id: string, by: Decider["by"]): Promise<void> {
  let deadline = Date.now() + WAITS_MS[by];
  for (let keeper: Keeper | null; (keeper = readKeeper(id)); await sleep(POLL_MS)) {
    if (keeper.problem && by === "cli") throw new UserError(keeper.problem);
    if (keeper.phase === "ended" || keeper.phase === "serving") return;
    if (keeper.phase === "preparing" && by === "cli") deadline = Date.now() + WAITS_MS.cli;
    if (Date.now() > deadline) return;
  }
}
