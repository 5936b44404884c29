export interface GraphNode {
  id: string;
  deps: readonly string[];
}

/** For each id, the ids that depend on it directly. */
export function dependentsOf(nodes: readonly GraphNode[]): Map<string, string[]> {
  const dependents = new Map<string, string[]>(nodes.map(({ id }) => [id, []]));
  for (const { id, deps } of nodes) for (const dep of new Set(deps)) dependents.get(dep)?.push(id);
  return dependents;
}

/** Everything that `id` waits for, however indirectly. It includes `id` only in a cycle. */
export function ancestorsOf(nodes: readonly GraphNode[], id: string): Set<string> {
  return reachable(new Map(nodes.map((node) => [node.id, node.deps])), id);
}

/** Everything that waits for `id`, however indirectly. It includes `id` only in a cycle. */
export function descendantsOf(nodes: readonly GraphNode[], id: string): Set<string> {
  return reachable(dependentsOf(nodes), id);
}

/** The known ids that `edges` lead to from `start`. */
export function reachable(
  edges: ReadonlyMap<string, readonly string[]>,
  start: string,
): Set<string> {
  const known = (id: string): string[] => (edges.get(id) ?? []).filter((next) => edges.has(next));
  const found = new Set(known(start));
  for (const id of found) for (const next of known(id)) found.add(next);
  return found;
}

/** The nodes that can never start: those in a cycle, and those behind one. */
export function stuckNodes<Node extends GraphNode>(nodes: readonly Node[]): Node[] {
  const dependents = dependentsOf(nodes);
  const waitingFor = new Map(
    nodes.map(({ id, deps }) => [id, new Set(deps.filter((dep) => dependents.has(dep)))]),
  );
  const started = new Set(nodes.map(({ id }) => id).filter((id) => !waitingFor.get(id)?.size));
  for (const id of started) {
    for (const dependent of dependents.get(id) ?? []) {
      const waiting = waitingFor.get(dependent);
      if (waiting?.delete(id) && waiting.size === 0) started.add(dependent);
    }
  }
  return nodes.filter(({ id }) => !started.has(id));
}
