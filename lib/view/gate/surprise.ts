import type { Glyph, Tone } from "../states";
import type { CheckView } from "./checks";
import type { ChangedFile } from "./files";
import type { Offer } from "./offers";

export interface SurpriseLine {
  text: string;
  /** A path, shown before the text. */
  path?: string;
  href?: string;
  offers?: Offer[];
  /** The change that the offers are about. */
  preview?: ChangedFile;
}

/** Something that a person who approved the plan would not expect. */
export interface Surprise {
  tone: Tone;
  glyph: Glyph;
  title: string;
  detail?: string;
  lines?: SurpriseLine[];
  /** A declaration as it was approved, and as it is. `null` if it is not there. */
  sides?: { path: string; approved: string; actual: string | null };
  outputs?: CheckView[];
  /** A page on which the person can act on it. */
  link?: { label: string; href: string };
  offers?: Offer[];
  /** The worker whose repairs are offered with it. */
  repair?: string;
}

const MAX_LINES = 12;

export function firstLines<Item>(
  items: Item[],
  line: (item: Item) => SurpriseLine,
): SurpriseLine[] {
  const lines = items.slice(0, MAX_LINES).map(line);
  return items.length > MAX_LINES
    ? [...lines, { text: `and ${items.length - MAX_LINES} more` }]
    : lines;
}
