/**
 * Globs as small automata. Glob libraries match a path but cannot say whether two globs share
 * one, and ownership needs both answers to agree, so both come from `intersects`.
 */

interface Step {
  /** One exact character, or a test for a set of them. Absent on a step that reads nothing. */
  reads?: string | ((character: string) => boolean);
  repeats?: boolean;
  /** How many steps, this one included, may be passed over without reading anything. */
  skips?: number;
}
export type Glob = readonly Step[];

const anything = (): boolean => true;
const insideName = (character: string): boolean => character !== "/";

const ANY_TEXT: Step = { reads: anything, repeats: true };
const ANY_NAME: Step = { reads: insideName, repeats: true };
const ANY_FOLDERS: Glob = [{ skips: 3 }, ANY_TEXT, { reads: "/" }];

export function literalGlob(path: string): Glob {
  return [...path].map((reads) => ({ reads }));
}

/** Only `*` is special, and only `**` crosses folders. */
export function pathGlob(pattern: string): Glob {
  return (pattern.match(/(?<=^|\/)\*{2,}\/|\*+|[^*]/gu) ?? []).flatMap((part) => {
    if (!part.startsWith("*")) return { reads: part };
    if (part.endsWith("/")) return ANY_FOLDERS;
    return part === "*" ? ANY_NAME : ANY_TEXT;
  });
}

/** `*`, `?` and `[…]` match slashes too; a pattern without one also matches a file's bare name. */
export function designGlobs(pattern: string): Glob[] {
  const parts = pattern.match(/\*+|\[!?\]?[^\]]*\]|[^*]/gu) ?? [];
  const compile = (allowed: (character: string) => boolean): Glob =>
    parts.flatMap((part): Step | Glob => {
      if (part.startsWith("*")) return { reads: allowed, repeats: true };
      if (part === "?") return { reads: allowed };
      if (!/^\[(?!!?\]$)./su.test(part)) return literalGlob(part);
      const inClass = characterClass(part.slice(1, -1));
      return { reads: (character) => allowed(character) && inClass(character) };
    });
  const whole = compile(anything);
  return pattern.includes("/") ? [whole] : [whole, [...ANY_FOLDERS, ...compile(insideName)]];
}

function characterClass(body: string): (character: string) => boolean {
  const negated = body.startsWith("!");
  const ranges = [...body.slice(negated ? 1 : 0).matchAll(/(.)(?:-(.))?/gsu)];
  return (character) =>
    negated !== ranges.some(([, from = "", to = from]) => from <= character && character <= to);
}

/** Whether some path matches both. Two character classes are assumed to share a character. */
export function intersects(a: Glob, b: Glob, ignoreCase: boolean): boolean {
  const seen = new Set<number>();
  const open: [number, number][] = [];
  const reach = (i: number, j: number): void => {
    const key = i * (b.length + 1) + j;
    if (!seen.has(key)) open.push([i, j]);
    seen.add(key);
  };

  reach(0, 0);
  for (let pair = open.pop(); pair; pair = open.pop()) {
    const [i, j] = pair;
    const [left, right] = [a[i], b[j]];
    if (!left && !right) return true;
    if (left && (left.repeats || left.skips)) reach(i + 1, j);
    if (right && (right.repeats || right.skips)) reach(i, j + 1);
    if (left?.skips) reach(i + left.skips, j);
    if (right?.skips) reach(i, j + right.skips);
    if (left?.reads && right?.reads && shareCharacter(left.reads, right.reads, ignoreCase)) {
      reach(left.repeats ? i : i + 1, right.repeats ? j : j + 1);
    }
  }
  return false;
}

type Reads = NonNullable<Step["reads"]>;

function shareCharacter(a: Reads, b: Reads, ignoreCase: boolean): boolean {
  if (typeof a !== "string") return typeof b !== "string" || shareCharacter(b, a, ignoreCase);
  if (typeof b === "string") return a === b || (ignoreCase && foldCase(a) === foldCase(b));
  return b(a) || (ignoreCase && (b(a.toLowerCase()) || b(a.toUpperCase())));
}

export function foldCase(text: string): string {
  // The one letter whose lower case depends on its place in the word.
  return text.toLowerCase().replaceAll("ς", "σ");
}
