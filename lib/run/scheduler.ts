import { failedRequired } from "../plan/work";
import { additionsAt, hasOpenAdditions } from "./additions/addition";
import { holdsBranch, scheduleAdditions } from "./additions/schedule";
import { runCeiling } from "./ceilings";
import { noGateApplies } from "./design/results";
import type { RunEvent } from "./events";
import { isFinished } from "./node-run";
import { nextAtGate } from "./policies/auto";
import { nextClaim } from "./policies/claims";
import { nextRepair } from "./policies/repairs";
import { sameHeads } from "./proposal";
import {
  currentStage,
  hasBegun,
  isComplete,
  nodeRun,
  redBaseline,
  stageRun,
  type Run,
} from "./run";
import { act, blocked, overBudget, type Schedule } from "./schedule";
import { isAuthoring, scheduleNodes } from "./schedule-nodes";
import { authoringStage, type Stage } from "./stages";

export { RUN_STATES, type Action, type RunState, type Schedule } from "./schedule";

/** What state a run is in, and what happens next. The only place that decides either. */
export function schedule(run: Run): Schedule {
  if (run.closed === "landed") return { state: "landed", cause: null };
  if (run.closed === "rejected") {
    // A run that was rewound to its approval may still have worktrees to save.
    if (!run.auditDue) return { state: "rejected", cause: null };
  } else if (!run.approved || run.amendment) {
    return { state: "awaiting-approval", cause: null };
  }
  if (run.halt)
    return {
      state: run.closed && !hasOpenAdditions(run) ? run.closed : run.halt.state,
      cause: { kind: "halt", message: run.halt.reason },
    };

  const live = [...run.nodes.values()].filter(({ state }) => state === "running").length;
  if (run.stopRequested) {
    const event: RunEvent = { type: "run.halted", state: "stopped", reason: "Stopped on request." };
    return act(live > 0 ? { kind: "abort" } : { kind: "record", event });
  }
  if (run.auditDue) return act({ kind: "audit" });
  const isPublished = !run.branchCheckDue && run.published && sameHeads(run.published, run.heads);
  if (!isPublished && !holdsBranch(run)) return act({ kind: "move-branch" });
  const adding = scheduleAdditions(run, live);
  if (adding) return adding;
  if (run.closed) return { state: run.closed, cause: null };

  const ceiling = runCeiling(run);
  if (ceiling?.passed) {
    return live > 0 ? act({ kind: "abort" }) : overBudget({ kind: "run-ceiling", ...ceiling });
  }

  if (!run.baseline && !hasBegun(run)) return act({ kind: "baseline" });
  const red = redBaseline(run);
  if (red.length > 0) return blocked({ kind: "baseline", failed: red });

  const stage = currentStage(run);
  if (!stage) return { state: "done", cause: null };
  // A gate waits for the steps behind it, so that they can be read there.
  if (isComplete(run, stage) && !isAuthoring(run)) {
    if (noGateApplies(run, stage.gates))
      return act({ kind: "record", event: { type: "gates.skipped", stage: stage.key } });
    const unasked = nextAtGate(run, stage);
    return unasked ? act(unasked) : { state: "awaiting-continue", cause: null };
  }

  const claim = nextClaim(run, stage);
  if (claim) return act({ kind: "record", event: claim });

  const authoring = authoringStage(run.proposal.plan);
  if (authoring.subtasks.length > 0 && !run.stepsInspected) return act({ kind: "inspect-steps" });
  if (isAuthoring(run)) return scheduleNodes(run, authoring, live);

  const allFinished = stage.nodes.every((node) => isFinished(nodeRun(run, node.id)));
  return allFinished ? scheduleMerge(run, stage) : scheduleNodes(run, stage, live);
}

function scheduleMerge(run: Run, stage: Stage): Schedule {
  const { merge, conflict } = stageRun(run, stage);
  if (conflict) return blocked({ kind: "conflict", ...conflict });
  if (!merge) return act({ kind: "merge", stage });
  if (!merge.results) return act({ kind: "check", stage });

  const failed = failedRequired(merge.results);
  // Blame tries the workers' changes alone, so it would lay an addition's fault at a worker's door.
  if (additionsAt(run, stage).length > 0) return blocked({ kind: "checks", stage, failed });
  if (failed[0] && !merge.blame) return act({ kind: "blame", stage, failed: failed[0] });
  const repair = nextRepair(run, stage, failed[0], merge.blame);
  if (repair) return act({ kind: "record", event: repair });
  return blocked({ kind: "checks", stage, failed, blame: merge.blame });
}
