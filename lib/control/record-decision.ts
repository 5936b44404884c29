import { requireInPlace } from "../draft/repos";
import { UserError } from "../plan/user-error";
import { removeAtLeisure } from "../process/remove-folder";
import { decide, type Decision } from "../run/decisions";
import type { Actor } from "../run/events";
import { fold } from "../run/fold";
import type { Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { append, stamp } from "../store/run-log";
import { loadRun } from "../store/runs";
import { retiredFolders, retireIfIdle } from "../store/work-folder";
import { retireWorkspace } from "../store/workspace";
import { takeRunner } from "./early-runner";
import type { HeldProcess } from "./launch";

export interface Decider {
  by: Exclude<Actor, "runner">;
  /** The run's revision as the person saw it. If the run has moved on, the decision is refused. */
  revision?: number;
}

/** Stores a decision and, if it sets work going, the runner that will do it, in one write. */
export async function recordDecision(
  id: string,
  decision: Decision,
  decider: Decider,
  beforeRunner?: () => void,
): Promise<Run> {
  // Of two who decide at once, the slower must not pass the next gate unseen.
  const current = await loadRun(id);
  const revision = decider.revision ?? current.revision;
  let runner: HeldProcess | undefined;
  try {
    const run = await append(id, (run) => {
      const event = decide(run, decision, revision);
      if ("refused" in event) throw new UserError(event.refused);
      const draft = { by: decider.by, event };
      const setsGoing = !isRunning(run) && isRunning(fold(id, [stamp(draft)], run));
      if (!setsGoing) return draft;
      requireInPlace(run);
      runner ??= takeRunner(id);
      return { ...draft, runner: runner.process };
    });
    beforeRunner?.();
    if (!run.closed) return run;
    await retireWorkspace(run);
    if (!isOver(run)) return run;
    await retireIfIdle(id, isOver);
    removeAtLeisure(await retiredFolders());
    return await loadRun(id);
  } finally {
    runner?.release();
  }
}

function isOver(run: Run): boolean {
  return run.closed !== null && !run.landing && !isRunning(run);
}

function isRunning(run: Run): boolean {
  return schedule(run).state === "running";
}
