import { centreOf, type Box, type Picture } from "./picture";

export interface View {
  x: number;
  y: number;
  zoom: number;
}

export interface Frame {
  width: number;
  height: number;
}

/** Below this, a card's text cannot be read. */
export const READABLE_ZOOM = 0.66;
const MARGIN = 16;

const clamp = (low: number, value: number, high: number): number =>
  Math.max(low, Math.min(value, high));

/** As much of the picture's width as stays readable, with `focus` in the frame. */
export function readingView(picture: Picture, frame: Frame, focus?: Box): View {
  const zoom = clamp(READABLE_ZOOM, frame.width / picture.width, 1);
  const wanted = focus ? frame.height / 3 - centreOf(focus).y * zoom : 0;
  const y = clamp(Math.min(0, frame.height - picture.height * zoom), wanted, 0);
  const view = { x: frame.width / 2, y, zoom };
  return focus ? revealing(view, frame, focus) : view;
}

export function wholeView(picture: Picture, frame: Frame): View {
  const zoom = Math.min(1, frame.width / picture.width, frame.height / picture.height);
  return { x: frame.width / 2, y: (frame.height - picture.height * zoom) / 2, zoom };
}

/** `view`, moved no further than it takes to show `box`. */
export function revealing({ x, y, zoom }: View, frame: Frame, box: Box): View {
  return {
    x: clamp(MARGIN - box.x * zoom, x, frame.width - MARGIN - (box.x + box.width) * zoom),
    y: clamp(-box.y * zoom, y, frame.height - (box.y + box.height) * zoom),
    zoom,
  };
}
