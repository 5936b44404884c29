import type { Heads } from "../../plan/work";
import { sameHeads } from "../../run/proposal";
import {
  currentStage,
  currentWave,
  isComplete,
  latestStages,
  runStages,
  stageRun,
  type Run,
} from "../../run/run";
import { stageTitle, type Stage } from "../../run/stages";
import { waveTitle } from "../node-names";
import { gateUrl } from "./urls";

/** The part of a run that the page reviews. */
export interface Focus {
  title: string;
  stages: Stage[];
  /** The wave that the URL names, if the run has reached it. */
  wave?: number;
  /** All that has merged, as one diff. */
  whole: boolean;
  /** The run has moved on, so what is shown is no ground for deciding what happens next. */
  earlier: boolean;
}

export interface Stop {
  label: string;
  href: string;
  shown: boolean;
}

function reachedStages(run: Run): Stage[] {
  if (!run.approved) return [];
  const stages = runStages(run);
  const current = currentStage(run);
  return current ? stages.slice(0, stages.indexOf(current) + 1) : stages;
}

function isOver(run: Run): boolean {
  return run.approved && (run.closed !== null || !currentStage(run));
}

export function focusOf(run: Run, wave?: number): Focus {
  const reached = reachedStages(run);
  const over = isOver(run);
  const named = reached.filter((stage) => stage.wave === wave);
  if (wave !== undefined && named.length > 0 && (over || wave !== currentWave(run))) {
    const earlier = run.closed !== null || wave !== currentWave(run);
    return { title: waveTitle(wave), stages: named, wave, whole: false, earlier };
  }
  if (over) {
    return {
      title: "Whole run",
      stages: reached.filter((stage) => isComplete(run, stage)),
      whole: true,
      earlier: false,
    };
  }
  const last = reached.at(-1);
  return {
    title: last ? stageTitle(last) : "The run",
    stages: last ? latestStages(run) : [],
    whole: false,
    earlier: false,
  };
}

/** Every part of the run that can be reviewed, in order. */
export function stopsOf(run: Run, focus: Focus): Stop[] {
  const waves = [...new Set(reachedStages(run).flatMap(({ wave }) => wave ?? []))];
  const latest = { href: gateUrl(run.id), shown: focus.wave === undefined };
  const over = isOver(run);
  const stops = waves.map((wave) => ({
    label: waveTitle(wave),
    ...(!over && wave === currentWave(run)
      ? latest
      : { href: gateUrl(run.id, { wave }), shown: focus.wave === wave }),
  }));
  return over ? [...stops, { label: "Whole run", ...latest }] : stops;
}

/** The merge that was last reviewed and the one that replaced it, if a repair changed anything. */
export function sinceLastLook(run: Run, { stages }: Focus): { from: Heads; to: Heads } | null {
  const stage = stages.findLast(({ merges }) => merges);
  if (!stage) return null;
  const { merge, superseded } = stageRun(run, stage);
  const before = superseded.at(-1);
  return merge && before && !sameHeads(before.heads, merge.heads)
    ? { from: before.heads, to: merge.heads }
    : null;
}
