import type { Said } from "./conversation";

/** What one request returned. Offsets are in bytes. */
export interface Slice {
  offset: number;
  next: number;
  size: number;
  entries: Said[];
  /** The attempt is still running. */
  live: boolean;
}

/** A little under a page, so that the entry which a jump lands inside is whole on the page before. */
export const STEP_BYTES = 192 * 1024;
const KEPT_BYTES = 320 * 1024;

/** Adds a slice, and lets the oldest go so that the tab stays small however long the worker talks. */
export function extend(slices: Slice[], slice: Slice): Slice[] {
  const all = [...slices.filter(({ offset, next }) => next > offset), slice];
  return all.filter((kept) => kept === slice || slice.next - kept.offset <= KEPT_BYTES);
}

/** Where to read next, if anywhere. A follower that has fallen far behind skips to the end. */
export function nextRead({ offset, next, size, live }: Slice, following: boolean): number | null {
  if (!following || !live) return null;
  return size - next > STEP_BYTES && next > offset ? size - STEP_BYTES : next;
}

export function formatBytes(bytes: number): string {
  return bytes < 1024 * 1024
    ? `${Math.round(bytes / 1024)} KB`
    : `${(bytes / 1024 / 1024).toFixed(1)} MB`;
}
