import { parseJson } from "./json";
import { MAX_BYTES, tooLarge, Unreadable } from "./limits";
import type { Source } from "./source";
import { parseYaml } from "./yaml";

/** Scout-and-Wave writes this line into a finished document, although it is not YAML. */
export const COMPLETION_MARK =
  /^<!--[ \t]*(?:SAW|polywave):COMPLETE\b[ \t]*([\d-]*).{0,80}-->[ \t]*$/gim;

/** The same text, of the same length, with each completion mark turned into a comment. */
export function hideCompletionMarks(text: string): string {
  return text.replace(COMPLETION_MARK, (mark) => `#${mark.slice(1)}`);
}

/** What commonly breaks a file, each better explained than by the parser's own complaint. */
const KNOWN_CAUSES = [
  {
    sign: /^(<{7}|>{7})( |$)/m,
    message: "The file holds git conflict markers.",
    remedy: "Resolve the merge conflict.",
  },
  {
    sign: /^```/m,
    message: "A Markdown code fence stands outside any value.",
    remedy: "Remove the Markdown around the plan, or indent it under a key.",
  },
];

/** Within the limits, and with one kind of line ending. Throws `Unreadable`. */
export function cleanText(written: string): string {
  if (written.length > MAX_BYTES || new TextEncoder().encode(written).length > MAX_BYTES) {
    throw tooLarge("is over 10 MB");
  }
  if (written.includes("\0")) {
    const message = "The file holds NUL bytes: it is saved as UTF-16, or is not text.";
    throw new Unreadable("SYNTAX", message, "Save it as UTF-8.");
  }
  return written.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
}

/** Reads JSON or YAML. Throws `Unreadable`. */
export function parseSource(written: string): Source {
  const text = cleanText(written);
  const json = parseJson(text);
  if (json) return json;

  const lineOf = (index: number): number => text.slice(0, index).split("\n").length;
  for (const { sign, message, remedy } of KNOWN_CAUSES) {
    const index = text.search(sign);
    if (index >= 0) throw new Unreadable("SYNTAX", message, remedy, lineOf(index));
  }
  // As YAML, such a comment would silently become part of the next key.
  const comment = /^\s*(\{\s*["/]|\/[/*])/.test(text) ? text.search(/(?<=^|[\s,[{])\/[/*] /m) : -1;
  if (comment >= 0) {
    throw new Unreadable("SYNTAX", "JSON has no comments.", "Remove the comment.", lineOf(comment));
  }
  return parseYaml(hideCompletionMarks(text));
}
