// What a result holds besides the workers' changes: a person's edits, and updates from the base.
// Each is a change between two commits, so it can be made again on top of any later merge.
import { failedRequired, type Heads } from "../../plan/work";
import type { Subject } from "../evidence";
import { baseHeads, sameHeads } from "../proposal";
import type { Contents } from "../requirements";
import {
  checkpointBefore,
  currentStage,
  hasPassedChecks,
  runStages,
  stageRun,
  type Checkpoint,
  type Run,
} from "../run";
import type { Stage } from "../stages";
import { mergeSubject } from "../subjects";
import type { Addition } from "./record";

export type { Addition };

export function isOpen({ state }: Addition): boolean {
  return state !== "kept" && state !== "dropped";
}

/** Until none is open, the run does nothing else. */
export function hasOpenAdditions(run: Run): boolean {
  return run.additions.all.some(isOpen);
}

export function conflicted(run: Run): Addition | undefined {
  return run.additions.all.find(({ state }) => state === "conflicted");
}

export function holds({ additions = [] }: Contents, { name }: Addition): boolean {
  return additions.some((one) => one.name === name);
}

/** The stage whose merge is held back by its checks, or is still to have them. */
export function heldStage(run: Run): Stage | undefined {
  const stage = run.closed ? undefined : currentStage(run);
  const merge = stage && stageRun(run, stage).merge;
  return merge && !hasPassedChecks(merge) ? stage : undefined;
}

/** The newest merge, passed or not. The next addition goes on top of it. */
export function newestMerge(run: Run): Checkpoint {
  const { candidate, all } = run.additions;
  if (candidate) {
    const checking = all.filter(({ state }) => state === "checking");
    return { heads: candidate.heads, contents: withAdditions(run.contents, checking) };
  }
  const stage = heldStage(run);
  return (stage && stageRun(run, stage).merge) ?? run;
}

export function withAdditions(contents: Contents, added: Addition[]): Contents {
  if (added.length === 0) return contents;
  return { ...contents, additions: [...(contents.additions ?? []), ...added] };
}

/** What a person is given to work on. */
export function workspaceHeads(run: Run): Heads {
  return conflicted(run)?.change?.heads ?? newestMerge(run).heads;
}

/** The commits of the base branches that `contents` are built on. */
export function basesOf(run: Run, contents = run.contents): Heads {
  const held = run.additions.all.filter((one) => holds(contents, one));
  return held.reduce((bases, one) => ({ ...bases, ...one.bases }), baseHeads(run.proposal));
}

/** The stage whose merge the result is or, while that stage is redone, was. */
export function stageOfResult(run: Run): Stage | undefined {
  return runStages(run).findLast((stage) => {
    const { merge } = stageRun(run, stage);
    if (hasPassedChecks(merge) && merge && sameHeads(merge.heads, run.heads)) return true;
    return stage.merges && stage.nodes.some(({ id }) => run.contents.work.has(id));
  });
}

/** It must pass what the result had to, which for a waived base is nothing. */
export function candidateSubject(run: Run): Subject {
  const merge = { ...newestMerge(run), trees: run.additions.candidate?.trees, results: null };
  const stage = stageOfResult(run);
  if (stage) return mergeSubject(stage, merge);
  const { wave } = run.contents;
  const isWaived =
    wave === null && run.baselineWaived && failedRequired(run.baseline ?? []).length > 0;
  return { ...merge, goingTo: isWaived ? "rest-of-wave" : wave === 0 ? "waves" : "next-wave" };
}

/** Those that go on top of a stage's workers whenever it is merged. */
export function additionsAt(run: Run, stage: Stage): Addition[] {
  const stages = runStages(run);
  const later = stages.slice(stages.indexOf(stage) + 1).filter(({ merges }) => merges);
  const { contents } = checkpointBefore(run, stage);
  return run.additions.all.filter(
    (one) =>
      one.state === "kept" && !holds(contents, one) && !later.some(({ key }) => key === one.stage),
  );
}
