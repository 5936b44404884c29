import { centreOf, type Box, type Picture } from "./picture";

export type Direction = "up" | "down" | "left" | "right";

/** Where an arrow key leads from a node. */
export function neighbourOf({ boxes }: Picture, id: string, direction: Direction): Box | undefined {
  const index = boxes.findIndex((box) => box.id === id);
  const from = boxes[index];
  if (!from) return undefined;
  if (direction === "left" || direction === "right") {
    const next = boxes[index + (direction === "left" ? -1 : 1)];
    return next?.row === from.row ? next : undefined;
  }
  const distance = (box: Box): number => Math.abs(centreOf(box).x - centreOf(from).x);
  return boxes
    .filter(({ row }) => row === from.row + (direction === "up" ? -1 : 1))
    .sort((a, b) => distance(a) - distance(b))[0];
}
