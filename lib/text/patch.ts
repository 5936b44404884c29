import { applyPatch, createTwoFilesPatch, OMIT_HEADERS, reversePatch, structuredPatch } from "diff";

/** Past this, two texts have so little in common that comparing them would hold up the page. */
const TIMEOUT_MS = 2_000;

/** The hunks of a unified diff between two revisions; `null` if they are too far apart. */
export function patchBetween(before: string, after: string): string | null {
  if (before === after) return "";
  const options = { context: 3, timeout: TIMEOUT_MS, headerOptions: OMIT_HEADERS };
  return createTwoFilesPatch("", "", before, after, undefined, undefined, options) ?? null;
}

/**
 * `text`, which grew out of one of the `earlier` revisions, with what has changed from that one to
 * `latest`. It stays as it is where its own edits are in the way. The oldest comes first.
 */
export function caughtUp(text: string, earlier: string[], latest: string): string {
  for (const base of earlier.filter((one) => one !== latest)) {
    const patch = structuredPatch("", "", base, latest, undefined, undefined, { context: 1 });
    if (text !== base && applyPatch(text, reversePatch(patch)) !== false) return text;
    const patched = applyPatch(text, patch);
    if (patched !== false) return patched;
  }
  return text;
}
