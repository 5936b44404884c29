import { dependentsOf, reachable } from "./graph";
import type { NodeOf, PlanNode } from "./plan";
import { agentsByWave } from "./waves";

export const APPROVE_GATE = "@approve";
export const SCAFFOLD_STEP = "@scaffold";
export const LAND_GATE = "@land";

const ADDED = { declared: false, owns: [], where: "primary" } satisfies Partial<PlanNode>;

function humanGate(
  gate: NodeOf<"human-gate">["gate"],
  place: Pick<PlanNode, "id" | "wave" | "deps" | "task">,
): PlanNode {
  return { ...ADDED, ...place, kind: "human-gate", role: "person", gate };
}

function approveGate(): PlanNode {
  const task = "Approve the plan. Nothing runs before that.";
  return humanGate("approve", { id: APPROVE_GATE, wave: null, deps: [], task });
}

function continueGate(wave: number, merge: string): PlanNode {
  const task = `Review wave ${wave}, then continue.`;
  return humanGate("continue", { id: `@gate-${wave}`, wave, deps: [merge], task });
}

function withLandGate(nodes: PlanNode[]): PlanNode[] {
  const deps = [...dependentsOf(nodes)].flatMap(([id, after]) => (after.length > 0 ? [] : id));
  const task = "Review the result and bring it into your branch.";
  return [...nodes, humanGate("land", { id: LAND_GATE, wave: null, deps, task })];
}

function after(gate: string, node: PlanNode): PlanNode {
  return { ...node, deps: [gate, ...node.deps] };
}

/** The whole graph for agents that have waves: a merge after each wave, and a person between. */
export function addMergesAndGates(agents: readonly PlanNode[]): PlanNode[] {
  if (agents.length === 0) return [];
  const waves = [...agentsByWave(agents)];
  const nodes = [approveGate()];
  for (const [index, [wave, members]] of waves.entries()) {
    const opening = nodes.at(-1)?.id ?? APPROVE_GATE;
    const id = `@merge-${wave}`;
    const deps = members.map((member) => member.id);
    const task = `Merge ${wave === 0 ? "the scaffolds" : `wave ${wave}`} and run the checks.`;
    const merge: PlanNode = { ...ADDED, id, kind: "merge", role: "merger", wave, deps, task };
    nodes.push(...members.map((node) => after(opening, node)), merge);
    if (wave > 0 && index < waves.length - 1) nodes.push(continueGate(wave, merge.id));
  }
  const unplaced = agents.filter(({ wave }) => wave === null);
  return withLandGate([...nodes, ...unplaced.map((node) => after(APPROVE_GATE, node))]);
}

/** The whole graph for nodes that bring their own merges: a person follows each that has work behind it. */
export function addGates(declared: readonly PlanNode[]): PlanNode[] {
  if (declared.length === 0) return [];
  const dependents = dependentsOf(declared);
  // A gate with a condition may not apply, so it cannot stand in for the stop after a wave.
  const humanGates = new Set(
    declared.flatMap(({ id, kind, when }) => (kind === "human-gate" && !when ? id : [])),
  );
  const needsGate = (merge: PlanNode): boolean => {
    const next = dependents.get(merge.id) ?? [];
    const guarded = next.filter((id) => humanGates.has(id)).map((id) => reachable(dependents, id));
    return next.some((id) => !humanGates.has(id) && !guarded.some((behind) => behind.has(id)));
  };

  const gateAfter = new Map<string, PlanNode>();
  const gatedWaves = new Set<number>();
  for (const node of declared) {
    if (node.kind !== "merge" || node.wave === null || gatedWaves.has(node.wave)) continue;
    gatedWaves.add(node.wave);
    if (needsGate(node)) gateAfter.set(node.id, continueGate(node.wave, node.id));
  }

  const nodes = declared.flatMap((node) => {
    const gates = node.deps.flatMap((dep) => gateAfter.get(dep)?.id ?? []);
    const deps = node.deps.length === 0 ? [APPROVE_GATE] : [...gates, ...node.deps];
    const gate = gateAfter.get(node.id);
    return [{ ...node, deps }, ...(gate ? [gate] : [])];
  });
  return withLandGate([approveGate(), ...nodes]);
}
