// A plan whose tasks are headings with lists of files, as superpowers writes them.
import { limitNodes } from "../source/limits";
import { plain, textOf, textOutside, type Item, type Outline } from "./outline";
import { pathsInEntry } from "./paths";
import { placesOf } from "./sections";
import type { Task, WrittenList } from "./task";

export const TASK_HEADING =
  /^\P{L}{0,4}Task\s+#?((?:[A-Z]{1,2}[.-]?)?\d+(?:[.-]\d+)*[a-z]?|[A-Z](?=[:：]))(?![\p{L}\p{N}])[\s.:：—–-]*(.*)/iu;
const FILES = /^\*\*Files?(?:[:：]\*\*|\*\*[:：])/im;
/** Once a plan is known to be headed, "**Files to modify:**" counts too. */
const ANY_FILES = /^\*\*Files?\b(?: to)? ?([^*\n]{0,40})\*\*[:：]?(.*)/im;
const ONLY_READ =
  /^\(?(read|review|inspect|references?|see|keep|consult|verify|check|consumes|context|run|unchanged|no changes?|do not|don't)\b(?!( and | or | ?[/+&] ?)(modify|update|edit|fix))/i;

/** Null unless some `Task N` heading carries a list of files. */
export function readHeaded(outline: Outline): WrittenList | null {
  const { headings, lines } = outline;
  const labels = headings.map(({ text }) => TASK_HEADING.exec(plain(text.slice(0, 1_000))));
  limitNodes(labels.filter(Boolean).length);
  const spans = headings.flatMap(({ line, level }, index) => {
    const [, id, title = ""] = labels[index] ?? [];
    if (id === undefined) return [];
    let next = index + 1;
    while ((headings[next]?.level ?? 0) > level && !labels[next]) next += 1;
    return { id, title, line, end: (headings[next]?.line ?? lines.length + 1) - 1 };
  });
  const items = groupedBy(spans, outline.items);
  const paragraphs = groupedBy(spans, outline.paragraphs);
  if (!paragraphs.flat().some(({ text }) => FILES.test(text))) return null;

  const inTasks = new Set(groupedBy(spans, headings).flat());
  const outer = headings.filter((heading) => !inTasks.has(heading));
  const places = placesOf(
    { headings: outer },
    spans.map(({ line }) => line),
  );
  const tasks = spans.map(({ id, title, line, end }, index): Task => {
    const steps = (items[index] ?? []).flatMap(({ box }) => box ?? []);
    return {
      id,
      title,
      line,
      done: steps.length > 0 && steps.every(({ ticked }) => ticked),
      files: filesIn(paragraphs[index] ?? [], items[index] ?? []),
      text: textOf(outline, { line, end }),
      section: places[index]!.section,
      dependsOn: [],
      boxes: steps.map((step) => step.line),
    };
  });
  return { tasks, context: textOutside(outline, spans), exactDependencies: false };
}

/** The parts that start inside each span. Both are in order. */
function groupedBy<Part extends { line: number }>(
  spans: { line: number; end: number }[],
  parts: Part[],
): Part[][] {
  let next = 0;
  return spans.map(({ line, end }) => {
    while ((parts[next]?.line ?? Infinity) < line) next += 1;
    const first = next;
    while ((parts[next]?.line ?? Infinity) <= end) next += 1;
    return parts.slice(first, next);
  });
}

/** What follows "**Files:**", on its own line and in the list below it. */
function filesIn(paragraphs: Outline["paragraphs"], items: Item[]): string[] {
  const itemAt = new Map(items.map((item) => [item.line, item]));
  const isRead = (item?: Item): boolean =>
    !!item && (ONLY_READ.test(plain(item.text.slice(0, 40))) || isRead(item.parent));
  let inList = false;
  return paragraphs.flatMap(({ line, text }) => {
    const item = itemAt.get(line);
    const [, purpose = "", rest] = ANY_FILES.exec(text) ?? [];
    inList = rest === undefined ? inList && !!item && !item.box : !ONLY_READ.test(purpose);
    if (rest !== undefined) return !inList || /^\s*none\b/i.test(rest) ? [] : pathsInEntry(rest);
    return inList && !isRead(item) ? pathsInEntry(text) : [];
  });
}
