import type { Band, Box, Figure } from "./picture";

export const CARD_GAP = 12;

/** A row of nine cards fits this, and this fits a laptop without zooming out. */
const ROW_WIDTH = 1_200;
const CARD = { narrowest: 122, widest: 252, height: 96, narrowHeight: 112, noteHeight: 24 };
export const NARROW_BELOW = 176;
const PILL = { width: 216, height: 28 };
const LINE = { width: 320, height: 40 };

const SIDE_MARGIN = 32;
const END_MARGIN = 16;
const ROW_GAP = 32;
const LINE_GAP = 12;
const BAND_HEAD = 36;
const BAND_FOOT = 12;
const ARC_ROOM = 36;

export interface Placement {
  width: number;
  height: number;
  boxes: Box[];
  bands: Band[];
}

/** Centres each row, and leaves room for the bands around rows and the arcs above them. */
export function placeRows(rows: Figure[][], underArcs: ReadonlySet<string>): Placement {
  const spans = bandSpans(rows);
  const boxes: Box[] = [];
  const bands: Band[] = [];
  const longestRows = new Map<number, number>();
  let y = END_MARGIN;
  let widest = 0;

  rows.forEach((figures, row) => {
    const opening = spans.filter(({ first }) => first === row);
    for (const span of opening) {
      span.top = y;
      y += BAND_HEAD;
    }
    if (figures.some(({ id }) => underArcs.has(id))) y += ARC_ROOM;

    // The last row of a folded layer is shorter, but its cards are like the others.
    const layer = figures[0]?.layer ?? 0;
    const abreast = Math.max(figures.length, longestRows.get(layer) ?? 0);
    longestRows.set(layer, abreast);
    const sizes = figures.map((figure) => ({ figure, ...sizeOf(figure, figures, abreast) }));
    const width = sizes.reduce((sum, size) => sum + size.width + CARD_GAP, -CARD_GAP);
    let x = -width / 2;
    for (const { figure, ...size } of sizes) {
      boxes.push({ id: figure.id, shape: figure.shape, row, x, y, ...size });
      x += size.width + CARD_GAP;
    }
    widest = Math.max(widest, width);
    y += sizes.reduce((tallest, { height }) => Math.max(tallest, height), 0);

    const closing = spans.filter(({ last }) => last === row);
    if (closing.length > 0) y += BAND_FOOT;
    for (const { wave, top } of closing) bands.push({ wave, y: top, height: y - top });

    const next = rows[row + 1];
    const touchesLine = [figures, next].some((side) => side?.[0]?.shape === "line");
    const opensBand = spans.some(({ first }) => first === row + 1);
    if (!next) y += END_MARGIN;
    else y += opensBand || (touchesLine && closing.length > 0) ? LINE_GAP : ROW_GAP;
  });

  return { width: widest + 2 * SIDE_MARGIN, height: y, boxes, bands };
}

/** Cards get narrower and taller as their row fills up. */
function sizeOf(
  { shape }: Figure,
  row: Figure[],
  abreast: number,
): { width: number; height: number } {
  if (shape !== "card") return shape === "pill" ? PILL : LINE;
  const share = 2 * Math.floor(((ROW_WIDTH + CARD_GAP) / abreast - CARD_GAP) / 2);
  const width = Math.min(CARD.widest, Math.max(CARD.narrowest, share));
  const height = width < NARROW_BELOW ? CARD.narrowHeight : CARD.height;
  return { width, height: height + (row.some(({ hasNote }) => hasNote) ? CARD.noteHeight : 0) };
}

function bandSpans(rows: Figure[][]): { wave: number; first: number; last: number; top: number }[] {
  const spans = new Map<number, { first: number; last: number }>();
  rows.forEach((figures, row) => {
    for (const { band } of figures) {
      if (band !== null) spans.set(band, { first: spans.get(band)?.first ?? row, last: row });
    }
  });
  return [...spans].map(([wave, span]) => ({ wave, ...span, top: 0 }));
}
