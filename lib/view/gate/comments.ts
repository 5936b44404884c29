import type { Retry } from "../../run/events";
import type { DiffLine } from "./patch";

/** A line comment that has not been sent yet. */
export interface LineComment {
  /** The worker whose change the line is part of. */
  owner: string;
  label: string;
  /** The version of the file's diff that it was written on. */
  version: string;
  side: "old" | "new";
  line: number;
  quote: string;
  text: string;
}

export type CommentPlace = Omit<LineComment, "text">;

const MAX_QUOTE = 200;
const OPENING = "A reviewer commented on your work. Address each comment, and change nothing else.";

export function placeOf(
  owner: string,
  file: { label: string; version: string },
  line: DiffLine,
): CommentPlace {
  return {
    owner,
    label: file.label,
    version: file.version,
    side: line.new === null ? "old" : "new",
    line: line.new ?? line.old ?? 0,
    quote: line.text.trim().slice(0, MAX_QUOTE),
  };
}

export function placeKey({ owner, label, version, side, line }: CommentPlace): string {
  return JSON.stringify([owner, label, version, side, line]);
}

export function placeName({ side, line }: CommentPlace): string {
  return `${side === "old" ? "removed line" : "line"} ${line}`;
}

/** One retry for each worker, holding the comments on its own files and no others. */
export function retriesFor(comments: LineComment[]): Retry[] {
  const sorted = comments.toSorted((a, b) => a.label.localeCompare(b.label) || a.line - b.line);
  return [...new Set(sorted.map(({ owner }) => owner))].map((node) => {
    const own = sorted.filter(({ owner }) => owner === node);
    return { node, note: [OPENING, ...own.map(describe)].join("\n\n") };
  });
}

function describe(comment: LineComment): string {
  return `${comment.label}, ${placeName(comment)}:\n> ${comment.quote}\n\n${comment.text.trim()}`;
}
