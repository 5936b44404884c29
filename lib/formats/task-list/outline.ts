// The headings, list items and fences of a Markdown text. What a fence or a comment holds is not
// part of it, since plans quote other plans.
import MarkdownIt from "markdown-it";
import { MAX_DEPTH, MAX_MARKDOWN_LINES, tooDeep, tooLarge } from "../source/limits";

/** Lines count from 1, and `end` is the last. */
interface Span {
  line: number;
  end: number;
}

export interface Heading extends Span {
  level: number;
  text: string;
}

export interface Item extends Span {
  /** Its first paragraph, after its box. */
  text: string;
  /** Present if it starts with a check box. */
  box?: { ticked: boolean; line: number };
  parent?: Item;
}

export interface Outline {
  lines: string[];
  headings: Heading[];
  items: Item[];
  paragraphs: (Span & { text: string })[];
  /** With the lines of their own marks. */
  fences: Span[];
  comments: Span[];
}

export const FRONT_MATTER = /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/;
/** Not a link. Kiro's star for "optional" may follow, which formatters escape. */
const BOX = /^\[[^\S\n]?([xX✓✔✅/~!?>-]?)\uFE0F?[^\S\n]?\](?!\((?!P\)))(?:\\?\*(?!\*))?\s*/;

// A list and its item are a level each.
const parser = new MarkdownIt({ html: true, maxNesting: 2 * MAX_DEPTH + 4 });
parser.core.ruler.enableOnly(["normalize", "block"]);

/** `text` has only "\n" between its lines. Throws `Unreadable`. */
export function outlineOf(text: string): Outline {
  const lines = text.split("\n");
  if (lines.length > MAX_MARKDOWN_LINES) {
    throw tooLarge(`has more than ${MAX_MARKDOWN_LINES.toLocaleString("en")} lines`);
  }
  const structure = withPlainSpaces(text)
    .replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, ""))
    // Markdown takes all that follows a tag such as <details> for HTML, tasks included.
    .replace(/^([ \t]*)<(?!!--)/gm, "$1\u2039");
  const outline: Outline = {
    lines,
    headings: [],
    items: [],
    paragraphs: [],
    fences: [],
    comments: [],
  };
  const open: Item[] = [];

  const tokens = parser.parse(structure, {});
  for (const [index, { type, map, level, tag }] of tokens.entries()) {
    if (type === "list_item_close") open.pop();
    if (!map) continue;
    const span = { line: map[0] + 1, end: map[1] };
    if (level > 2 * MAX_DEPTH) throw tooDeep(span.line);
    const content = tokens[index + 1]?.content ?? "";

    if (type === "fence") outline.fences.push(span);
    if (type === "html_block") outline.comments.push(span);
    if (type === "heading_open" && open.length === 0) {
      outline.headings.push({ ...span, level: Number(tag.slice(1)), text: content });
    }
    if (type === "list_item_open") {
      const item = { ...span, text: "", parent: open.at(-1) };
      outline.items.push(item);
      open.push(item);
    }
    if (type !== "paragraph_open") continue;
    outline.paragraphs.push({ ...span, text: content });
    const item = tokens[index - 1]?.type === "list_item_open" && open.at(-1);
    if (!item) continue;
    const [written = "", mark] = BOX.exec(content) ?? [];
    item.text = content.slice(written.length);
    if (mark !== undefined) item.box = { ticked: /[xX✓✔✅]/.test(mark), line: span.line };
  }
  return outline;
}

/** Text copied from a web page has no-break spaces, which Markdown takes for letters. */
export function withPlainSpaces(text: string): string {
  return text.replace(/(?! )\p{Zs}/gu, " ");
}

export function textOf({ lines }: Outline, { line, end }: Span): string {
  return lines
    .slice(line - 1, end)
    .join("\n")
    .trimEnd();
}

/** `spans` are in order. */
export function textOutside({ lines }: Outline, spans: Span[]): string {
  const gaps = [{ end: 0 }, ...spans].map(({ end }, index) =>
    lines.slice(end, (spans[index]?.line ?? Infinity) - 1),
  );
  return gaps
    .flat()
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}

/** Without emphasis and escapes, as one line. */
export function plain(markdown: string): string {
  return markdown
    .replace(/\*\*|~~|`/g, "")
    .replace(/\\(?=[_*[\]])/g, "")
    .replace(/\s+/g, " ")
    .trim();
}
