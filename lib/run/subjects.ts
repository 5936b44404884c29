// The trees of a run that are asked about, and where each set of them is going.
import type { Heads } from "../plan/work";
import type { Subject } from "./evidence";
import { sameHeads } from "./proposal";
import { startOf, type Merge, type Run } from "./run";
import type { Stage } from "./stages";

export function baselineSubject(run: Run): Subject {
  const { heads, contents } = startOf(run);
  return { heads, contents, goingTo: "next-wave" };
}

export function mergeSubject(stage: Stage, { heads, trees, contents }: Merge): Subject {
  const goingTo = !stage.checked ? "rest-of-wave" : stage.wave === 0 ? "waves" : "next-wave";
  return { heads, trees, contents, goingTo };
}

/** `heads` are the commits that would land: the result, or the result on a base that has moved. */
export function landingSubject(run: Run, heads = run.heads, trees = treesOf(run, heads)): Subject {
  return { heads, trees, contents: run.contents, goingTo: "landing" };
}

function treesOf(run: Run, heads: Heads): Heads | undefined {
  return [...run.stages.values()]
    .flatMap(({ merge, superseded }) => [merge, ...superseded])
    .find((merge) => merge?.trees && sameHeads(merge.heads, heads))?.trees;
}
