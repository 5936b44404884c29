import type { Overlap } from "../plan/overlap";
import type { Plan } from "../plan/plan";
import { scopesOverlap } from "../plan/scope";
import { pathLabel, titleOf, waveTitle } from "./node-names";

export interface Owner {
  id: string;
  title: string;
  action?: string;
  /** A concurrent node may write this path too. */
  contested: boolean;
}

export interface OwnershipMatrix {
  columns: string[];
  /** `cells` has one list of owners for each column. */
  rows: { path: string; cells: Owner[][] }[];
}

export function ownershipOf({ nodes }: Plan, overlaps: Overlap[]): OwnershipMatrix {
  const owners = nodes.filter(({ owns }) => owns.length > 0);
  const waves = [...new Set(owners.map(({ wave }) => wave))].sort(
    (a, b) => (a ?? Infinity) - (b ?? Infinity),
  );
  const rows = new Map<string, Owner[][]>();
  for (const node of owners) {
    const rivals = overlaps.flatMap(({ a, b }) => (a === node.id ? b : b === node.id ? a : []));
    const theirs = owners.filter(({ id }) => rivals.includes(id)).flatMap(({ owns }) => owns);
    for (const scope of node.owns) {
      const cells = rows.get(pathLabel(scope)) ?? waves.map((): Owner[] => []);
      rows.set(pathLabel(scope), cells);
      cells[waves.indexOf(node.wave)]?.push({
        id: node.id,
        title: titleOf(node),
        action: scope.action,
        contested: theirs.some((other) => scopesOverlap(scope, other)),
      });
    }
  }
  return {
    columns: waves.map((wave) => (wave === null ? "Outside waves" : waveTitle(wave))),
    rows: [...rows]
      .map(([path, cells]) => ({ path, cells }))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
  };
}

export interface OwnershipFilter {
  text: string;
  /** A node's id, or empty for every owner. */
  owner: string;
}

export function filterOwnership(
  { rows }: OwnershipMatrix,
  { text, owner }: OwnershipFilter,
): OwnershipMatrix["rows"] {
  const wanted = text.trim().toLowerCase();
  return rows.filter(
    ({ path, cells }) =>
      path.toLowerCase().includes(wanted) &&
      (owner === "" || cells.flat().some(({ id }) => id === owner)),
  );
}
