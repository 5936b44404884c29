import { groupBy } from "../../collections/group-by";
import type { Figure } from "./picture";

/** One row for each layer, except that a human gate's line shares its row with nothing. */
export function rowsOf(figures: Figure[]): Figure[][] {
  return [...groupBy(figures, ({ layer }) => layer)]
    .sort(([a], [b]) => a - b)
    .flatMap(([, layer]) => [
      ...layer.filter(({ shape }) => shape === "line").map((line) => [line]),
      layer.filter(({ shape }) => shape !== "line"),
    ])
    .filter((row) => row.length > 0);
}

const WIDEST_ROW = 12;
const FOLDED_ROW = 9;
/** A picture of more nodes than this fits no screen either way, and folding lengthens its links. */
const MOST_FOLDED = 200;

/** Folds each layer that would not fit a screen into rows of about equal length. */
export function foldWideRows(rows: Figure[][]): Figure[][] {
  if (rows.flat().length > MOST_FOLDED) return rows;
  return rows.flatMap((row) => {
    if (row.length <= WIDEST_ROW) return [row];
    const count = Math.ceil(row.length / FOLDED_ROW);
    const length = Math.ceil(row.length / count);
    return Array.from({ length: count }, (_, n) => row.slice(n * length, (n + 1) * length));
  });
}

export function linkKey(from: string, to: string): string {
  return JSON.stringify([from, to]);
}
