import { groupBy } from "../collections/group-by";
import { Claims, sharedPath } from "./claims";
import type { Plan, PlanNode } from "./plan";

/** The agent nodes of each wave, the scaffold step's included, in the order of the waves. */
export function agentsByWave(nodes: readonly PlanNode[]): Map<number, PlanNode[]> {
  const agents = nodes.filter(({ kind, wave }) => kind === "agent" && wave !== null);
  const waves = groupBy(agents, ({ wave }) => wave ?? 0);
  return new Map([...waves].sort(([a], [b]) => a - b));
}

/** The ids of the agents in wave 1, wave 2 and so on. */
export function wavesOf({ nodes }: Pick<Plan, "nodes">): string[][] {
  return [...agentsByWave(nodes)]
    .filter(([wave]) => wave >= 1)
    .map(([, agents]) => agents.filter(({ declared }) => declared).map(({ id }) => id));
}

/**
 * Gives each task, in order, the first wave that follows its dependencies, has room, and holds
 * none of its files. A task whose dependencies can never be met gets no wave. The waves that a run
 * has `begun` keep their tasks as far as those rules allow, whatever the width, and take no others.
 */
export function planWaves(
  tasks: readonly PlanNode[],
  maxWorkers = Infinity,
  begun: readonly string[][] = [],
): PlanNode[] {
  const planned = tasks.map((task): PlanNode => ({ ...task, wave: null }));
  const byId = new Map(planned.map((task) => [task.id, task]));
  let unplaced = planned.map((task) => ({ task, deps: task.deps.map((dep) => byId.get(dep)) }));

  const begunIn = new Map(begun.flatMap((ids, round) => ids.map((id) => [id, round])));

  for (let round = 0, wave = 1; ; round += 1) {
    const isBegun = round < begun.length;
    const claims = new Claims();
    let size = 0;
    for (const { task, deps } of unplaced) {
      if (isBegun && (begunIn.get(task.id) ?? Infinity) > round) continue;
      const isFull = !isBegun && size >= maxWorkers;
      if (!deps.every((dep) => (dep?.wave ?? wave) < wave)) continue;
      // A task that already has its reason needs only a cheap yes or no.
      if (task.deferred && (isFull || task.owns.some((scope) => claims.has(scope)))) continue;

      const reason = sharedFile(task, claims) ?? (isFull ? { cause: "max-workers" } : undefined);
      if (reason) task.deferred = reason;
      else {
        task.wave = wave;
        claims.add(task);
        size += 1;
      }
    }
    if (size > 0) wave += 1;
    else if (!isBegun) return planned;
    unplaced = unplaced.filter(({ task }) => task.wave === null);
  }
}

function sharedFile(task: PlanNode, claims: Claims): PlanNode["deferred"] {
  for (const scope of task.owns) {
    const claim = claims.against(scope).next().value;
    if (claim) {
      return { cause: "shared-file", node: claim.node.id, path: sharedPath(claim.scope, scope) };
    }
  }
  return undefined;
}
