// Reads declarations from contracts as plans write them: excerpts, bare signatures, code among prose.
import { languageOf, type Contract, type ContractStanding } from "../plan/contracts";
import { mentions, type Declaration } from "./declaration";
import { GRAMMARS, parse, plain } from "./parse";
import type { Grammar } from "./syntax";

export interface Approved {
  declarations: Declaration[];
  unread?: ContractStanding["unread"];
}
type Given = Pick<Contract, "kind" | "name" | "code" | "path">;

const ELLIPSIS = /^\s*(\.\.\.|…)(\s.*|,)?$/;
const EXCERPT =
  /^\s*(\/\/|\/\*|#)\s*(\.\.\.|…|\(?(all )?(existing|other|remaining) (fields|methods|members|props|variants))/im;
const LABEL = /^\s*(?:\/\/|#)?\s*(before|old|after|new)\b[^:\n]{0,40}:\s*$/i;

export async function readApproved(given: Given): Promise<Approved> {
  const language = languageOf(given.path);
  if (!language) return { declarations: [], unread: "language" };
  const grammar = GRAMMARS[language];
  const written = plain(given.code).split("\n");
  const lines = codeOf(written, language === "python");
  const read = async (code: string, row = 0): Promise<Declaration[] | null> => {
    let best: Declaration[] | null = null;
    for (const text of new Set([code, grammar.complete?.(code) ?? code])) {
      const { declarations, faulty } = await parse(given.path, text);
      if (!faulty) best = declarations.map((one) => ({ ...one, rows: moved(one, row) }));
      if (best?.length) break;
    }
    return best;
  };

  const whole = await read(lines.join("\n"));
  const pieces = whole?.length ? [whole] : await piecesOf(lines, grammar, read);
  const found = pieces.flatMap((piece) => piece ?? []).filter((one) => isPromised(given, one));
  const all = found.length > 0 ? found : await loneMembers(given, lines, grammar, read);
  const declarations = all.map((one) => {
    const own = written.slice(one.rows[0], one.rows[1] + 1);
    const isExcerpt =
      EXCERPT.test(own.join("\n")) ||
      (language !== "python" &&
        own.some((line) => ELLIPSIS.test(line) || /\{\s*\.{3}\s*\}/.test(line)));
    const isOpen = one.open || (given.kind === "contract" && isExcerpt);
    // In Rust, what is private is still seen by the modules below, and contracts often omit `pub`.
    const showsAll = given.kind === "contract" && language === "rust";
    const members = one.members.map((member) => (showsAll ? { ...member, hidden: false } : member));
    return { ...one, members, open: isOpen, within: holderNamed(given, one) ?? one.within };
  });
  if (declarations.length === 0) return { declarations, unread: "prose" };
  return { declarations, unread: pieces.includes(null) ? "part" : undefined };
}

type Read = (code: string, row?: number) => Promise<Declaration[] | null>;

const moved = ({ rows }: Declaration, by: number): [number, number] => [rows[0] + by, rows[1] + by];

/** Blanks fences, ellipses and what is labelled as the old version. Every line keeps its number. */
function codeOf(lines: string[], keepsEllipses: boolean): string[] {
  const labels = lines.map((line) => LABEL.exec(line)?.[1]?.toLowerCase());
  const lastNew = labels.findLastIndex((label) => label === "after" || label === "new");
  const margin = lines.reduce((least, line) => {
    const indent = line.search(/\S/);
    return indent === -1 ? least : Math.min(least, indent);
  }, Infinity);
  let isOld = false;
  return lines.map((line, at) => {
    if (labels[at]) isOld = at < lastNew && (labels[at] === "before" || labels[at] === "old");
    if (isOld || /^\s*```\w*\s*$/.test(line)) return "";
    if (keepsEllipses) return line.slice(margin);
    return ELLIPSIS.test(line) ? "" : line.slice(margin).replace(/\{\s*(\.\.\.|…)\s*\}/g, "{}");
  });
}

/** What each stretch that opens like a declaration holds; `null` for one that cannot be read. */
async function piecesOf(
  lines: string[],
  { opening }: Grammar,
  read: Read,
): Promise<(Declaration[] | null)[]> {
  const pieces: (Declaration[] | null)[] = [];
  for (let start = 0; start < lines.length; start++) {
    if (!opening.test(lines[start] ?? "")) continue;
    const ends = endsOf(lines, start);
    let piece: Declaration[] | null = null;
    for (const end of new Set([...ends.slice(-MAX_TRIES).reverse(), ...ends.slice(0, 1)])) {
      const code = lines.slice(start, end + 1).join("\n");
      piece = (await read(code, start)) ?? (await withoutBody(code, start, read));
      if (piece) break;
    }
    // Prose may open with a keyword too, but it has no brackets.
    if (piece || /[({=]/.test(lines[start] ?? "")) pieces.push(piece);
    start = ends.at(-1) ?? start;
  }
  return pieces;
}

const MAX_TRIES = 8;

/** The lines at which what opens at `start` may end: brackets are closed, up to the next margin. */
function endsOf(lines: string[], start: number): number[] {
  const ends: number[] = [];
  let depth = 0;
  for (let at = start; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const goesOn =
      depth > 0 || /^(\s|$|[|&{]|where\b)/.test(line) || /^(@|#\[)/.test(lines[at - 1] ?? "");
    if (at > start && !goesOn) break;
    const code = line.replace(/"(\\.|[^"\\])*"|'[^']{0,2}'|`[^`]*`|(\/\/|# ).*/g, "");
    depth += (code.match(/[([{]/g)?.length ?? 0) - (code.match(/[)\]}]/g)?.length ?? 0);
    if (depth <= 0 && line.trim()) ends.push(at);
  }
  return ends;
}

/** A function's body may be a sketch in words. */
async function withoutBody(code: string, row: number, read: Read): Promise<Declaration[] | null> {
  const [, head, body] = /^([^]*?\)[^{}\n]*)\{[ \t]*(\n[^]*)\}\s*;?$/.exec(code) ?? [];
  const found = head && (await read(`${head}{${body?.replace(/[^\n]/g, "")}}`, row));
  return found && found.every(({ kind }) => kind === "function") ? found : null;
}

/** Not a scaffold's private helper, nor a variable of an example. */
function isPromised({ kind, name, path }: Given, one: Declaration): boolean {
  if (one.variant || one.name === "") return false;
  if (kind === "scaffold") return !one.hidden;
  if (one.kind !== "value" || /\.(go|rs)$/.test(path)) return true;
  return one.marks.length > 0 || /^[A-Z][A-Z\d_]+$/.test(one.name) || mentions(name, one.name);
}

/** A contract named `Store.get` or `Store::get` may give `get` without the type around it. */
function holderNamed({ kind, name }: Given, one: Declaration): string | undefined {
  const [, holder, member] = /\b([A-Z]\w*)(?:\.|::|#)(\w+)/.exec(name) ?? [];
  return kind === "contract" && member === one.name ? holder : undefined;
}

async function loneMembers(
  given: Given,
  lines: string[],
  { holders }: Grammar,
  read: Read,
): Promise<Declaration[]> {
  for (const [before, after] of holders) {
    const [holder] = (await read(before + lines.join("\n") + after)) ?? [];
    const members = holder?.members.filter((one) => holderNamed(given, one)) ?? [];
    if (members.length > 0) return members;
  }
  return [];
}
