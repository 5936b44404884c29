import { subtasksOf } from "../../plan/design/subtasks";
import type { PlanNode } from "../../plan/plan";
import { authoringFailed } from "../../run/design/authoring";
import {
  currentStage,
  currentWave,
  isComplete,
  latestStages,
  nodeRun,
  runStages,
  type Run,
} from "../../run/run";
import { isAuthoring } from "../../run/schedule-nodes";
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
  wave?: number;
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
    title: isAuthoring(run) ? "Authoring" : last ? stageTitle(last) : "The run",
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
    wave,
    ...(!over && wave === currentWave(run)
      ? latest
      : { href: gateUrl(run.id, { wave }), shown: focus.wave === wave }),
  }));
  return over ? [...stops, { label: "Whole run", ...latest }] : stops;
}

/** A step of a later wave belongs here too, while its authoring holds the run up. */
export function nodesIn(run: Run, { stages, whole, earlier }: Focus): PlanNode[] {
  const staged = stages.flatMap(({ nodes }) => nodes);
  if (whole || earlier) return staged;
  const stuck = run.proposal.plan.nodes.filter(({ id }) => authoringFailed(run, id));
  return [...new Set([...staged, ...stuck])];
}

/** Whether any node in focus has been tried, or has been decided on. */
export function hasBegun(run: Run, focus: Focus): boolean {
  return nodesIn(run, focus)
    .flatMap((node) => [node, ...subtasksOf(node)])
    .map(({ id }) => nodeRun(run, id))
    .some(({ state, work, request }) => state !== "pending" || work.length > 0 || request);
}
