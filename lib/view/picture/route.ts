import type { Overlap } from "../../plan/overlap";
import type { Crossing } from "./order";
import { centreOf, type Arc, type Box, type Link, type Point } from "./picture";
import { CARD_GAP } from "./place";

const LOOP_REACH = 28;
const ARC_RISE = 30;

export function routeLink(from: Box, to: Box, crossings: Crossing[], rows: Box[][]): Link {
  const ends = { from: from.id, to: to.id };
  if (to.row <= from.row) return { ...ends, kind: "backward", path: loopBack(from, to) };

  const lanes = crossings.flatMap(({ row, gap }) => lane(rows[row] ?? [], gap));
  const passesGate = rows.slice(from.row + 1, to.row).some((row) => row[0]?.shape === "line");
  const points = [
    endOf(from, lanes[0] ?? centreOf(to), from.height),
    ...lanes,
    endOf(to, lanes.at(-1) ?? centreOf(from), 0),
  ];
  return { ...ends, kind: passesGate ? "distant" : "direct", path: curveThrough(points) };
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

function loopBack(from: Box, to: Box): string {
  const [start, end] = [from.x + from.width, to.x + to.width];
  const [startY, endY] = [centreOf(from).y + 8, centreOf(to).y - 8];
  const reach = Math.max(start, end) + LOOP_REACH;
  return `M${start} ${startY}C${reach} ${startY} ${reach} ${endY} ${end} ${endY}`;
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
