import type { GraphNode } from "./graph";

/**
 * Each node's longest path from a source. The edge that closes a cycle is passed over, so an
 * invalid plan has layers too. A node for which `takesRoom` is false pushes nothing down.
 */
export function layersOf<Node extends GraphNode>(
  nodes: readonly Node[],
  takesRoom: (node: Node) => boolean = () => true,
): Map<string, number> {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const layers = new Map<string, number>();
  const entered = new Set<string>();
  const layerBelow = (id: string): number => {
    const [node, layer] = [byId.get(id), layers.get(id)];
    return node && layer !== undefined ? layer + Number(takesRoom(node)) : 0;
  };

  // An explicit stack, since a chain of thousands of nodes would overflow the call stack.
  const stack = nodes.toReversed().map((node) => ({ node, leaving: false }));
  for (let visit = stack.pop(); visit; visit = stack.pop()) {
    const { node, leaving } = visit;
    if (leaving) {
      layers.set(
        node.id,
        node.deps.reduce((layer, dep) => Math.max(layer, layerBelow(dep)), 0),
      );
    } else if (!entered.has(node.id)) {
      entered.add(node.id);
      stack.push({ node, leaving: true });
      for (const dep of node.deps.flatMap((id) => byId.get(id) ?? [])) {
        stack.push({ node: dep, leaving: false });
      }
    }
  }
  return new Map(nodes.map(({ id }) => [id, layers.get(id) ?? 0]));
}
