import type { ELK, ElkExtendedEdge, ElkNode } from "elkjs/lib/elk-api";
import type { Figure, Point } from "./picture";
import { linkKey } from "./rows";

/** Where a link crosses a row: `gap` nodes of that row are to its left. */
export interface Crossing {
  row: number;
  gap: number;
}

export interface Ordering {
  rows: Figure[][];
  crossings: Map<string, Crossing[]>;
}

/** Nodes plus link segments. Beyond this ELK is slow enough to notice. */
const MAX_WORK = 600;
const CELL = 40;

const OPTIONS = {
  "elk.algorithm": "layered",
  "elk.direction": "DOWN",
  "elk.edgeRouting": "POLYLINE",
  "elk.separateConnectedComponents": "false",
  // The layers are ours: ELK's own longest path measures to the sinks, not from the sources.
  "elk.layered.layering.strategy": "INTERACTIVE",
  "elk.layered.nodePlacement.strategy": "SIMPLE",
  "elk.layered.thoroughness": "1",
  "elk.layered.considerModelOrder.strategy": "PREFER_NODES",
};

let elk: Promise<ELK> | undefined;

/** Has ELK order each row for few crossings, and route each long link between the nodes. */
export async function orderRows(rows: Figure[][]): Promise<Ordering> {
  // A gate's line and a wave's merge pull on every card alike, so only cards are ordered.
  const cells = rows
    .flatMap((figures, row) =>
      figures.some(({ shape }) => shape === "card") ? { figures, row } : [],
    )
    .flatMap(({ figures, row }, level) => figures.map((figure) => ({ figure, row, level })))
    .map((cell, index) => ({ ...cell, elkId: `n${index}` }));
  const cellOf = new Map(cells.map((cell) => [cell.figure.id, cell]));
  const links = cells.flatMap((to) =>
    to.figure.deps.flatMap((dep) => {
      const from = cellOf.get(dep);
      return from && from.level < to.level ? { from, to } : [];
    }),
  );
  const work = links.reduce((sum, { from, to }) => sum + to.level - from.level, cells.length);
  if (work > MAX_WORK) return { rows: beneathTheirDeps(rows), crossings: new Map() };
  // Dense links cross in any order, and the file's order is then the easier one to read.
  if (links.length === 0 || links.length > 2 * cells.length) return { rows, crossings: new Map() };

  const graph: ElkNode = {
    id: "plan",
    layoutOptions: OPTIONS,
    children: cells.map(({ elkId, level }) => ({
      id: elkId,
      x: 0,
      y: level * CELL * 3,
      width: CELL,
      height: CELL,
    })),
    edges: links.map(({ from, to }, index) => ({
      id: `e${index}`,
      sources: [from.elkId],
      targets: [to.elkId],
    })),
  };
  elk ??= import("elkjs/lib/elk.bundled.js").then(({ default: Elk }) => new Elk());
  const { children = [], edges = [] } = await (await elk).layout(graph);

  const placed = new Map(cells.map(({ figure }, index) => [figure, children[index]]));
  const xOf = (figure: Figure): number => placed.get(figure)?.x ?? 0;
  const crossingsOf = (from: number, to: number, edge?: ElkExtendedEdge): Crossing[] =>
    rows.slice(from + 1, to).flatMap((figures, offset) => {
      const card = figures.find(({ shape }) => shape === "card");
      if (!card) return [];
      const x = xAt(pointsOf(edge), (placed.get(card)?.y ?? 0) + CELL / 2);
      return { row: from + 1 + offset, gap: figures.filter((other) => xOf(other) < x).length };
    });

  return {
    rows: rows.map((row) => row.toSorted((a, b) => xOf(a) - xOf(b))),
    crossings: new Map(
      links.map(({ from, to }, index) => [
        linkKey(from.figure.id, to.figure.id),
        crossingsOf(from.row, to.row, edges[index]),
      ]),
    ),
  };
}

/** One sweep from the top, which puts each card under the middle of the cards that it needs. */
function beneathTheirDeps(rows: Figure[][]): Figure[][] {
  const places = new Map<string, number>();
  return rows.map((row) => {
    const placeAt = (index: number): number => index - (row.length - 1) / 2;
    const wishes = row.map((figure, index) => {
      const above = figure.deps.flatMap((dep) => places.get(dep) ?? []);
      const sum = above.reduce((total, place) => total + place, 0);
      return { figure, wish: above.length > 0 ? sum / above.length : placeAt(index) };
    });
    const ordered = wishes.sort((a, b) => a.wish - b.wish).map(({ figure }) => figure);
    ordered.forEach(({ id, shape }, index) => shape === "card" && places.set(id, placeAt(index)));
    return ordered;
  });
}

function pointsOf(edge?: ElkExtendedEdge): Point[] {
  const section = edge?.sections?.[0];
  return section ? [section.startPoint, ...(section.bendPoints ?? []), section.endPoint] : [];
}

function xAt(line: Point[], y: number): number {
  const next = line.findIndex((point) => point.y >= y);
  const [above, below] = [line[next - 1], line[next]];
  if (!above || !below) return below?.x ?? 0;
  return above.x + ((below.x - above.x) * (y - above.y)) / (below.y - above.y);
}
