import { memoise } from "../collections/memoise";
import { authoringOf, candidatesOf, usesWorker, type Subtask } from "../plan/design/subtasks";
import type { Plan, PlanNode } from "../plan/plan";

/** Nodes that run together, and what follows them. A run passes its stages one after another. */
export interface Stage {
  key: string;
  wave: number | null;
  nodes: PlanNode[];
  subtasks: Subtask[];
  /** Whether the nodes' changes are merged. */
  merges: boolean;
  /** Whether the merged tree is checked. A human gate inside a wave defers that to its end. */
  checked: boolean;
  mergeNode: string | null;
  /** The human gates that follow; one click passes them all. Empty on the last stage. */
  gates: string[];
}

/** The key of a stage without nodes, which holds a design's own gates before all work. */
export const OPENING = "opening";

/** The stages of a valid plan. */
export const stagesOf = memoise((plan: Plan) => cut(inRunningOrder(plan.nodes)));

/** Outside the order of the stages: it goes first whenever a step that is still to run needs it. */
export const authoringStage = memoise((plan: Plan): Stage => ({
  ...newStage("authoring", null),
  merges: false,
  subtasks: plan.nodes.flatMap(authoringOf),
}));

/** A scratch export is thrown away, and so is the checkout of a command that owns nothing. */
export function keepsChanges(node: PlanNode): boolean {
  if (node.where === "scratch" || node.swarm) return false;
  return usesWorker(node) || node.owns.length > 0;
}

function cut(nodes: PlanNode[]): Stage[] {
  const stages: Stage[] = [];
  for (const node of nodes) {
    const last = stages.at(-1);
    if (node.kind === "human-gate") {
      if (last) last.gates.push(node.id);
      else if (node.declared)
        stages.push({ ...newStage(OPENING, null), merges: false, gates: [node.id] });
    } else if (node.wave === null) {
      const merges = keepsChanges(node) && (node.where === "worktree" || node.owns.length > 0);
      stages.push({ ...newStage(`node:${node.id}`, null), nodes: [node], merges, checked: merges });
    } else {
      const continuesWave = last?.wave === node.wave;
      const key = continuesWave ? `wave-${node.wave}:${node.id}` : `wave-${node.wave}`;
      const stage = continuesWave && last.gates.length === 0 ? last : newStage(key, node.wave);
      if (stage !== last) stages.push(stage);
      if (node.kind === "merge") Object.assign(stage, { mergeNode: node.id, checked: true });
      else stage.nodes.push(node);
      stage.subtasks.push(...candidatesOf(node));
    }
  }
  // Whatever gates follow the last stage are the landing.
  stages.at(-1)?.gates.splice(0);
  return stages;
}

function newStage(key: string, wave: number | null): Stage {
  return {
    key,
    wave,
    nodes: [],
    subtasks: [],
    merges: true,
    checked: false,
    mergeNode: null,
    gates: [],
  };
}

/** Topological. Waveless nodes go first, by id, so that they never split a wave. */
function inRunningOrder(nodes: PlanNode[]): PlanNode[] {
  const waitingFor = new Map(nodes.map((node) => [node.id, new Set(node.deps)]));
  const dependents = new Map<string, PlanNode[]>(nodes.map((node) => [node.id, []]));
  for (const node of nodes) for (const dep of new Set(node.deps)) dependents.get(dep)?.push(node);

  const inWaves: PlanNode[] = [];
  const waveless: PlanNode[] = [];
  const release = (node: PlanNode): number => (node.wave === null ? waveless : inWaves).push(node);
  nodes.filter((node) => node.deps.length === 0).forEach(release);

  const ordered: PlanNode[] = [];
  for (;;) {
    const next = waveless.sort((a, b) => (a.id < b.id ? 1 : -1)).pop() ?? inWaves.shift();
    if (!next) return ordered;
    ordered.push(next);
    for (const dependent of dependents.get(next.id) ?? []) {
      const waiting = waitingFor.get(dependent.id);
      if (waiting?.delete(next.id) && waiting.size === 0) release(dependent);
    }
  }
}

export function stageTitle(stage: Stage): string {
  if (stage.key === OPENING) return "The start";
  if (stage.wave === null) return stage.nodes.map((node) => node.id).join(", ");
  return stage.wave === 0 ? "The scaffold step" : `Wave ${stage.wave}`;
}

/** The nodes of the same stage that `node` builds on, in running order. */
export function upstreamInStage(stage: Stage, node: PlanNode): PlanNode[] {
  const needed = new Set(node.deps);
  for (const other of stage.nodes.toReversed()) {
    if (needed.has(other.id)) other.deps.forEach((dep) => needed.add(dep));
  }
  return stage.nodes.filter((other) => needed.has(other.id));
}
