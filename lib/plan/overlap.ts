import { Claims, sharedPath } from "./claims";
import { reachable } from "./graph";
import type { Plan, PlanNode } from "./plan";
import { agentsByWave } from "./waves";

export interface Overlap {
  a: string;
  b: string;
  paths: string[];
}

/** Pairs grow with the square of a wave, and one is enough to refuse a plan. */
const MAX_OVERLAPS = 1_000;

/** The pairs of one wave that may write the same file. Nodes outside waves run one at a time. */
export function findOverlaps({ nodes }: Pick<Plan, "nodes">): Overlap[] {
  const deps = new Map(nodes.map((node) => [node.id, node.deps]));
  const ancestors = new Map<string, Set<string>>();
  const follows = (node: PlanNode, other: PlanNode): boolean => {
    if (!ancestors.has(node.id)) ancestors.set(node.id, reachable(deps, node.id));
    return ancestors.get(node.id)?.has(other.id) ?? false;
  };

  const overlaps: Overlap[] = [];
  for (const wave of agentsByWave(nodes).values()) {
    const claims = new Claims();
    for (const node of wave) {
      const shared = new Map<string, Set<string>>();
      for (const scope of node.owns) {
        for (const { node: other, scope: theirs } of claims.against(scope)) {
          // Inside a wave, files pass on only to a design's later row or to the integration agent.
          const passesOn = scope.syntax === "design" || !node.declared;
          if (passesOn && (follows(node, other) || follows(other, node))) continue;
          shared.set(
            other.id,
            (shared.get(other.id) ?? new Set<string>()).add(sharedPath(theirs, scope)),
          );
        }
      }
      for (const [a, paths] of shared) {
        if (overlaps.push({ a, b: node.id, paths: [...paths] }) === MAX_OVERLAPS) return overlaps;
      }
      claims.add(node);
    }
  }
  return overlaps;
}
