import { createTwoFilesPatch, OMIT_HEADERS } from "diff";

/** Past this, two texts have so little in common that comparing them would hold up the page. */
const TIMEOUT_MS = 2_000;

/** The hunks of a unified diff between two revisions; `null` if they are too far apart. */
export function patchBetween(before: string, after: string): string | null {
  if (before === after) return "";
  const options = { context: 3, timeout: TIMEOUT_MS, headerOptions: OMIT_HEADERS };
  return createTwoFilesPatch("", "", before, after, undefined, undefined, options) ?? null;
}
