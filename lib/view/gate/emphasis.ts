import { diffWordsWithSpace } from "diff";

/** A piece of a line, in one colour. */
export interface Token {
  text: string;
  className?: string;
  changed?: boolean;
}

export type Range = [start: number, end: number];

const MAX_EDITS = 40;
/** Lines that share less than this were rewritten, and marking most of them would say nothing. */
const MIN_SHARED = 0.4;

/** The words in which two versions of a line differ. */
export function changedRanges(before: string, after: string): [Range[], Range[]] {
  const removed: Range[] = [];
  const added: Range[] = [];
  let [left, right, shared] = [0, 0, 0];
  for (const part of diffWordsWithSpace(before, after, { maxEditLength: MAX_EDITS }) ?? []) {
    const { length } = part.value;
    if (part.removed) removed.push([left, left + length]);
    else if (part.added) added.push([right, right + length]);
    else shared += length;
    if (!part.added) left += length;
    if (!part.removed) right += length;
  }
  return shared < MIN_SHARED * Math.max(before.length, after.length) ? [[], []] : [removed, added];
}

export function emphasise(tokens: Token[], ranges: Range[]): Token[] {
  let end = 0;
  return tokens.flatMap((token) => {
    const start = end;
    end += token.text.length;
    const cuts = [start, ...new Set(ranges.flat().filter((at) => at > start && at < end))];
    return cuts.map((at, index) => ({
      ...token,
      text: token.text.slice(at - start, (cuts[index + 1] ?? end) - start),
      changed: ranges.some(([from, to]) => from <= at && at < to),
    }));
  });
}
