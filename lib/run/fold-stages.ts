import { includesPath } from "../plan/outcome";
import { additionsAt, withAdditions } from "./additions/addition";
import type { EventOf } from "./events";
import { setAside } from "./fold-conversation";
import { changedPaths, NOT_STARTED } from "./node-run";
import {
  checkpointBefore,
  currentStage,
  hasPassedChecks,
  locate,
  nodeRun,
  runStages,
  stageRun,
  type Run,
  type StageRun,
} from "./run";
import type { Stage } from "./stages";

type StageEvent = EventOf<
  "gates.skipped" | "checkout.changed" | "wave.merged" | "wave.conflicted" | "wave.blamed"
>;

export function applyStageEvent(run: Run, event: StageEvent): void {
  const key = event.stage;
  const record = stageRun(run, { key });
  const update = (change: Partial<StageRun>): void => {
    run.stages.set(key, { ...record, ...change });
  };

  switch (event.type) {
    case "gates.skipped":
      return update({ continued: true, gatesSkipped: true });
    case "checkout.changed":
      return update({
        checkoutChanges: [...new Set([...record.checkoutChanges, ...event.changes])],
      });
    case "wave.merged":
      return takeMerge(run, event);
    case "wave.conflicted":
      return update({ conflict: { node: event.node, paths: event.paths } });
    case "wave.blamed":
      return update({ merge: record.merge && { ...record.merge, blame: event.blame } });
  }
}

function takeMerge(run: Run, { stage: key, heads }: EventOf<"wave.merged">): void {
  const stages = runStages(run);
  const stage = stages.find((one) => one.key === key);
  if (!stage) return;
  // The first release could go past a merge without asking it all that is asked now.
  for (const earlier of stages.slice(0, stages.indexOf(stage))) {
    const { merge, ...record } = stageRun(run, earlier);
    if (merge && !merge.results)
      run.stages.set(earlier.key, { ...record, merge: { ...merge, results: [] } });
  }
  const before = checkpointBefore(run, stage).contents;
  const work = new Map(before.work);
  for (const { id } of stage.nodes) {
    const record = nodeRun(run, id);
    if (record.state !== "skipped") work.set(id, record.work);
  }
  const contents = { ...before, wave: stage.wave ?? before.wave, work };
  const merge = {
    heads,
    contents: withAdditions(contents, additionsAt(run, stage)),
    results: null,
  };
  run.stages.set(key, { ...stageRun(run, stage), merge });
}

/** The result keeps what was dropped until its wave has merged and passed again. */
export function noteDrop(run: Run, event: EventOf<"node.dropped" | "paths.dropped">): void {
  const stage = locate(run, event.node)?.stage;
  const merged = changedPaths({ ...NOT_STARTED, work: run.contents.work.get(event.node) ?? [] });
  const dropped = event.type === "paths.dropped" ? event.paths : merged;
  if (stage && dropped.some((file) => includesPath(merged, file)))
    run.withoutDropped = checkpointBefore(run, stage);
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
      const record = nodeRun(run, id);
      const conversation = setAside(record);
      run.nodes.set(id, { ...NOT_STARTED, attempts: record.attempts, conversation });
    }
  }
}

export function forgetMerge(run: Run, stage: Stage): void {
  const { merge, superseded, checkoutChanges } = stageRun(run, stage);
  run.stages.set(stage.key, {
    continued: false,
    superseded: merge?.results ? [...superseded, merge] : superseded,
    checkoutChanges,
  });
}

/** Checking again changes no work, so a gate that was passed stays passed. */
export function forgetFailedMerge(run: Run): void {
  const stage = currentStage(run);
  if (!stage) return;
  const { merge, conflict, continued, passed, auto } = stageRun(run, stage);
  if (!conflict && (!merge?.results || hasPassedChecks(merge))) return;
  forgetMerge(run, stage);
  run.stages.set(stage.key, {
    ...stageRun(run, stage),
    continued,
    ...(continued && { passed, auto }),
  });
}
