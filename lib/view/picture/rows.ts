import type { Figure } from "./picture";

/** One row for each layer, except that a human gate's line shares its row with nothing. */
export function rowsOf(figures: Figure[]): Figure[][] {
  const layers = new Map<number, Figure[]>();
  for (const figure of figures) {
    const layer = layers.get(figure.layer) ?? [];
    layers.set(figure.layer, layer);
    layer.push(figure);
  }
  return [...layers]
    .sort(([a], [b]) => a - b)
    .flatMap(([, layer]) => [
      ...layer.filter(({ shape }) => shape === "line").map((line) => [line]),
      layer.filter(({ shape }) => shape !== "line"),
    ])
    .filter((row) => row.length > 0);
}

export function linkKey(from: string, to: string): string {
  return JSON.stringify([from, to]);
}
