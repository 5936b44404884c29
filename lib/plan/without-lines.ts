import type { Plan } from "./plan";

function unplaced<Item extends { line?: number }>(item: Item): Item {
  return { ...item, line: undefined };
}

/** The plan, wherever in its file each part stood. A `line` in a user's own schema or value stays. */
export function withoutLines(plan: Plan): Plan {
  return {
    ...plan,
    nodes: plan.nodes.map((node) => ({ ...unplaced(node), owns: node.owns.map(unplaced) })),
    offLimits: plan.offLimits.map(unplaced),
    connectors: plan.connectors.map(unplaced),
  };
}
