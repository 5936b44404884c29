import type { EventOf } from "./events";
import { NOT_STARTED } from "./node-run";
import {
  currentStage,
  hasPassedChecks,
  nodeRun,
  runStages,
  stageRun,
  type Run,
  type StageRun,
} from "./run";
import type { Stage } from "./stages";

type StageEvent = EventOf<
  | "run.continued"
  | "gates.skipped"
  | "checkout.changed"
  | "wave.merged"
  | "wave.conflicted"
  | "wave.checked"
  | "wave.blamed"
>;

export function applyStageEvent(run: Run, event: StageEvent): void {
  const key = event.stage;
  const record = stageRun(run, { key });
  const update = (change: Partial<StageRun>): void => {
    run.stages.set(key, { ...record, ...change });
  };

  switch (event.type) {
    case "run.continued":
      return update({ continued: true });
    case "gates.skipped":
      return update({ continued: true, gatesSkipped: true });
    case "checkout.changed":
      return update({
        checkoutChanges: [...new Set([...record.checkoutChanges, ...event.changes])],
      });
    case "wave.merged":
      return update({ merge: { heads: event.heads, results: null } });
    case "wave.conflicted":
      return update({ conflict: { node: event.node, paths: event.paths } });
    case "wave.blamed":
      return update({ merge: record.merge && { ...record.merge, blame: event.blame } });
    case "wave.checked": {
      const merge = { heads: event.heads, results: event.results };
      update({ merge });
      if (hasPassedChecks(merge)) accept(run, key, merge.heads);
    }
  }
}

function accept(run: Run, key: string, heads: Run["heads"]): void {
  run.heads = heads;
  for (const { id } of runStages(run).find((stage) => stage.key === key)?.nodes ?? []) {
    run.nodes.set(id, { ...nodeRun(run, id), holdsWorktree: false });
  }
}

/**
 * Makes `first` and every later stage merge, check and wait at its gate again. Finished changes
 * are carried over; a result about a tree that no longer stands, such as a review, is not.
 */
export function reopen(run: Run, first: Stage): void {
  const stages = runStages(run);
  if (!stages.includes(first)) return;
  for (const stage of stages.slice(stages.indexOf(first))) {
    forgetMerge(run, stage);
    for (const { id } of stage.nodes) {
      const { skipReason, ...record } = nodeRun(run, id);
      if (skipReason) run.nodes.set(id, { ...record, state: "pending" });
    }
    if (stage === first || stage.merges) continue;
    for (const { id } of stage.nodes) {
      run.nodes.set(id, { ...NOT_STARTED, attempts: nodeRun(run, id).attempts });
    }
  }
}

function forgetMerge(run: Run, stage: Stage): void {
  const { merge, superseded, checkoutChanges } = stageRun(run, stage);
  run.stages.set(stage.key, {
    continued: false,
    superseded: merge?.results ? [...superseded, merge] : superseded,
    checkoutChanges,
  });
}

export function forgetFailedMerge(run: Run): void {
  const stage = currentStage(run);
  if (stage?.merges && !hasPassedChecks(stageRun(run, stage).merge)) forgetMerge(run, stage);
}
