import { Unreadable } from "./source/limits";
import { fencedTexts, hasTasks, listOutline } from "./task-list/fenced";
import { isPhase } from "./task-list/gsd";
import { isOneTask } from "./task-list/one-task";
import { FRONT_MATTER, outlineOf, withPlainSpaces, type Outline } from "./task-list/outline";

/** `data` is JSON or YAML, without any Markdown that stood around it. */
export type Written =
  | { kind: "data" | "phase" | "task"; text: string }
  | { kind: "list"; text: string; outline: Outline };

const JSON_START = /^\s*(\{|\[\s*["{[])/;
const PLAN_KEY =
  /^[ \t]*"?(sprint_name|feature_slug|file_ownership|schemaVersion|problemRef)"?[ \t]*:/m;
const COMMON_KEY = /^"?(tasks|verdict|phases|waves|design|workflow)"?[ \t]*:/m;
const MARKDOWN_SIGN = /^(```|~~~|\*\*Files?\b|[ \t>]*([-*+]|\d{1,9}[.)])[ \t]+\[[ xX/~-]\])/m;

/** Tells Markdown from JSON and YAML by content; a name only settles a tie. Throws `Unreadable`. */
export function writtenAs(text: string, path = ""): Written {
  if (isOneTask(text)) return { kind: "task", text };
  if (isPhase(text)) return { kind: "phase", text };
  if (!isMarkdown(withPlainSpaces(text), /\.(md|markdown)$/i.test(path)))
    return { kind: "data", text };

  const outline = listOutline(text);
  const isPlan = (inner: string): boolean =>
    /"tasks"\s*:|"(sprint_name|schemaVersion|feature_slug)"/.test(inner) || PLAN_KEY.test(inner);
  const [plan, second] = fencedTexts(outline).filter(isPlan);
  // Boxes in a fenced plan's briefs are not tasks.
  const around = plan === undefined ? outline : outlineOf(text.replace(plan.trimStart(), ""));
  if (hasTasks(around)) return { kind: "list", text, outline };
  if (second !== undefined) {
    const line = second.search(/[^\n]/);
    throw new Unreadable(
      "SCHEMA",
      "The file holds more than one plan.",
      "Keep one of its fences.",
      line,
    );
  }
  if (plan !== undefined) return { kind: "data", text: plan };
  throw new Unreadable(
    "SCHEMA",
    'The file is Markdown with no task: no check box, and no "Task 1" heading with a list of files.',
    "Add tasks, or have the scout plan from it.",
  );
}

/** A brief in a YAML plan may hold Markdown, so whichever shows first decides. */
function isMarkdown(text: string, namedSo: boolean): boolean {
  if (JSON_START.test(text) || text.trim() === "") return false;
  const body = text.replace(FRONT_MATTER, (matter) => (PLAN_KEY.test(matter) ? matter : ""));
  const first = (pattern: RegExp): number => (pattern.test(body) ? body.search(pattern) : Infinity);
  const key = Math.min(first(PLAN_KEY), namedSo ? Infinity : first(COMMON_KEY));
  return first(MARKDOWN_SIGN) < key || (namedSo && key === Infinity);
}
