import type { Overlap } from "../../plan/overlap";

/** All that the layout may know about a node. A run's state is not here, so it moves nothing. */
export interface Figure {
  id: string;
  /** A card does work, a pill is a merge that Wavegate adds, and a line is a human gate. */
  shape: "card" | "pill" | "line";
  layer: number;
  band: number | null;
  deps: string[];
  /** It carries a line that says why it is in a later wave. */
  hasNote: boolean;
}

export interface Sketch {
  figures: Figure[];
  overlaps: Overlap[];
}

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  id: string;
  shape: Figure["shape"];
  row: number;
  width: number;
  height: number;
}

export interface Band {
  wave: number;
  y: number;
  height: number;
}

export interface Link {
  from: string;
  to: string;
  /**
   * `distant` passes a human gate on its way, and `implied` says no more than the gates and
   * bands already show. `backward` closes a cycle.
   */
  kind: "direct" | "distant" | "implied" | "backward";
  /** SVG path data. */
  path: string;
}

export interface Arc extends Overlap {
  path: string;
  apex: Point;
}

/** `x` is measured from the centre line, and `y` from the top. Boxes are in reading order. */
export interface Picture {
  width: number;
  height: number;
  boxes: Box[];
  bands: Band[];
  links: Link[];
  arcs: Arc[];
}

export function centreOf({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}
