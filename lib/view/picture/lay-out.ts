import { orderRows } from "./order";
import type { Box, Link, Picture, Sketch } from "./picture";
import { placeRows } from "./place";
import { routeArc, routeLink } from "./route";
import { foldWideRows, linkKey, rowsOf } from "./rows";

/** More than anyone can follow. The findings list every overlap regardless. */
const MAX_ARCS = 200;

/** The same sketch always gives the same picture. */
export async function layOut({ figures, overlaps }: Sketch): Promise<Picture> {
  const ordering = await orderRows(rowsOf(figures));
  const rows = foldWideRows(ordering.rows);
  // ELK's routes are for the rows as it saw them.
  const crossings = rows.length === ordering.rows.length ? ordering.crossings : undefined;
  const drawn = overlaps.slice(0, MAX_ARCS);
  const placement = placeRows(rows, new Set(drawn.flatMap(({ a, b }) => [a, b])));

  const boxOf = new Map(placement.boxes.map((box) => [box.id, box]));
  const boxRows: Box[][] = rows.map((row) => row.flatMap(({ id }) => boxOf.get(id) ?? []));
  const gates = new Map(
    figures.filter(({ shape }) => shape === "line").map((gate) => [gate.id, gate]),
  );
  // Between the rows of a folded layer, a gate's or a merge's links would look like dependencies.
  const continuesLayer = (row: number): boolean =>
    rows[row]?.[0]?.layer === rows[row - 1]?.[0]?.layer;
  const passesOwnLayer = (from: Box, to: Box): boolean =>
    to.row > from.row + 1 &&
    ((from.shape === "line" && continuesLayer(to.row)) ||
      (to.shape === "pill" && continuesLayer(from.row + 1)));
  const links = figures.flatMap(({ id, deps }) => {
    const behindGates = new Set(deps.flatMap((dep) => gates.get(dep)?.deps ?? []));
    return deps.flatMap((dep): Link | [] => {
      const [from, to] = [boxOf.get(dep), boxOf.get(id)];
      if (!from || !to) return [];
      const link = routeLink(from, to, crossings?.get(linkKey(dep, id)), boxRows);
      const isImplied = link.kind === "distant" ? behindGates.has(dep) : passesOwnLayer(from, to);
      return isImplied ? { ...link, kind: "implied" } : link;
    });
  });
  const arcs = drawn.flatMap((overlap) => {
    const [a, b] = [boxOf.get(overlap.a), boxOf.get(overlap.b)];
    return a && b ? routeArc(overlap, a, b) : [];
  });
  return { ...placement, links, arcs };
}
