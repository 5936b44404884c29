import type { Overlap } from "../../plan/overlap";
import type { Crossing } from "./order";
import { centreOf, type Arc, type Box, type Link, type Point } from "./picture";
import { CARD_GAP } from "./place";

const LOOP_REACH = 20;
const LOOP_CLEARANCE = 10;
const LOOP_CORNER = 6;
const ARC_RISE = 30;

export function routeLink(
  from: Box,
  to: Box,
  crossings: Crossing[] | undefined,
  rows: Box[][],
): Link {
  const ends = { from: from.id, to: to.id };
  if (to.row <= from.row) return { ...ends, kind: "backward", path: loopBack(from, to, rows) };

  const lanes = (crossings ?? nearestGaps(from, to, rows)).flatMap(({ row, gap }) =>
    lane(rows[row] ?? [], gap),
  );
  const passesGate = rows.slice(from.row + 1, to.row).some((row) => row[0]?.shape === "line");
  const points = [
    endOf(from, lanes[0] ?? centreOf(to), from.height),
    ...lanes,
    endOf(to, lanes.at(-1) ?? centreOf(from), 0),
  ];
  return { ...ends, kind: passesGate ? "distant" : "direct", path: curveThrough(points) };
}

/** For a link that ELK has not routed: in each row of cards, the gap nearest to the direct line. */
function nearestGaps(from: Box, to: Box, rows: Box[][]): Crossing[] {
  const start = centreOf(from.shape === "line" ? to : from).x;
  const end = centreOf(to.shape === "line" ? from : to).x;
  return rows.slice(from.row + 1, to.row).flatMap((boxes, offset) => {
    if (!boxes.some(({ shape }) => shape === "card")) return [];
    const x = start + ((end - start) * (offset + 1)) / (to.row - from.row);
    return { row: from.row + 1 + offset, gap: boxes.filter((box) => centreOf(box).x < x).length };
  });
}

/** A link meets a gate's line at a right angle. */
function endOf(box: Box, next: Point, depth: number): Point {
  if (box.shape === "line") return { x: next.x, y: centreOf(box).y };
  return { x: centreOf(box).x, y: box.y + depth };
}

function lane(row: Box[], gap: number): Point[] {
  const neighbour = row[gap] ?? row.at(-1);
  if (!neighbour) return [];
  const x = row[gap] ? neighbour.x - CARD_GAP / 2 : neighbour.x + neighbour.width + CARD_GAP / 2;
  return [
    { x, y: neighbour.y },
    { x, y: neighbour.y + neighbour.height },
  ];
}

function curveThrough(points: Point[]): string {
  const segments = points.map(({ x, y }, index) => {
    const previous = points[index - 1];
    if (!previous) return `M${x} ${y}`;
    const middle = (previous.y + y) / 2;
    return `C${previous.x} ${middle} ${x} ${middle} ${x} ${y}`;
  });
  return segments.join("");
}

/** Out of the foot of `from`, up beside the rows between, and with an arrow into the top of `to`. */
function loopBack(from: Box, to: Box, rows: Box[][]): string {
  const rightEdges = rows.slice(to.row, from.row + 1).map((row) => row.at(-1) ?? from);
  const side = Math.max(...rightEdges.map(({ x, width }) => x + width)) + LOOP_REACH;
  const [start, end] = [from.x + from.width / 4, to.x + to.width * 0.75];
  const [foot, top] = [from.y + from.height, to.y];
  const [below, above] = [foot + LOOP_CLEARANCE + LOOP_CORNER, top - LOOP_CLEARANCE - LOOP_CORNER];
  const r = LOOP_CORNER;
  return [
    `M${start} ${foot}V${below - r}q0 ${r} ${r} ${r}`,
    `H${side - r}q${r} 0 ${r} ${-r}`,
    `V${above + r}q0 ${-r} ${-r} ${-r}`,
    `H${end + r}q${-r} 0 ${-r} ${r}`,
    `V${top}m-4 -6l4 5l4 -5`,
  ].join("");
}

/** Longer arcs rise higher, so that they pass over the shorter ones. */
export function routeArc(overlap: Overlap, a: Box, b: Box): Arc {
  const [left, right] = a.x <= b.x ? [a, b] : [b, a];
  const [x1, x2] = [left.x + left.width * 0.7, right.x + right.width * 0.3];
  const top = Math.min(a.y, b.y) - ARC_RISE - Math.min(44, Math.abs(x2 - x1) / 16);
  return {
    ...overlap,
    path: `M${x1} ${left.y}C${x1} ${top} ${x2} ${top} ${x2} ${right.y}`,
    apex: { x: (x1 + x2) / 2, y: (left.y + right.y + 6 * top) / 8 },
  };
}
