import { mergeText } from "../git/merge-text";
import { textOf, type Revision } from "./edit";

/** The text of edits that began from `base`, had they begun from `onto`. */
export function rebaseRevision(revision: Revision, base: string, onto: string): Promise<string> {
  return mergeText(textOf(revision, ""), base, onto);
}
