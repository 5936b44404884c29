// GSD reads a plan's front matter line by line, so what its agents write there is often not YAML:
// `files_modified: [app/[id]/page.tsx]` is an everyday example.
import { Unreadable } from "../source/limits";
import { FRONT_MATTER, withPlainSpaces } from "./outline";
import { alternatives } from "./paths";

export interface FrontMatter {
  phase?: string;
  plan?: string;
  wave?: number;
  dependsOn: string[];
  files: string[];
  autonomous: boolean;
  truths: string[];
}

const NOTHING = /^(|~|null|none|n\/a|tbd)$/i;
/** Up to a comma that stands outside quotes and braces. */
const INLINE_ENTRY = /\s*(?:"(?:[^"\\\n]|\\.){0,1000}"|'[^'\n]*'|(?:\{[^{}\n]*\}|[^,\n])+)/g;

export function frontMatter(name: string, text: string): FrontMatter {
  const refuse = (problem: string): never => {
    throw new Unreadable("SCHEMA", `${name}: ${problem}.`, "Correct the plan's front matter.");
  };
  const start = withPlainSpaces(text).trimStart();
  const matter = FRONT_MATTER.exec(start)?.[1] ?? "";
  if (!matter && /^---\s*\n[\w-]+:/.test(start)) refuse('no line "---" ends the front matter');

  const list = (key: string, within = matter): string[] =>
    valuesOf(key, within).flatMap((value) => entriesOf(value) ?? refuse(`"${key}" lacks its "]"`));
  const [wave] = list("wave");
  if (wave !== undefined && !/^\d+(\.\d+)?$/.test(wave)) refuse('"wave" is not a number');
  return {
    phase: list("phase")[0],
    plan: list("plan")[0],
    wave: wave === undefined ? undefined : Number(wave),
    dependsOn: list("depends_on").flatMap((entry) => entry.split(/, */)),
    files: [...list("files_modified"), ...list("files_deleted")].flatMap(pathsOf),
    autonomous: !/^(false|no)$/i.test(list("autonomous")[0] ?? ""),
    truths: valuesOf("must_haves", matter).flatMap((value) => list("truths", value)),
  };
}

/** What follows the key wherever it stands at the outermost level of `text`. */
function valuesOf(key: string, text: string): string[] {
  const indent = /^([ \t]*)[\w-]+:/m.exec(text)?.[1] ?? "";
  const [, ...parts] = text.split(new RegExp(`^${indent}["']?(\\w[\\w-]*)["']? *:`, "m"));
  return parts.filter((_, at) => at % 2 === 1 && parts[at - 1]?.replace("-", "_") === key);
}

/** Of `[a, b]`, of lines that start with a dash, or of one value. Null if a bracket stays open. */
function entriesOf(written: string): string[] | null {
  const value = written
    .split("\n")
    .map((line) => line.replace(/("(?:[^"\\]|\\.){0,1000}")|(?:^|\s)#.*/g, "$1").trim())
    .join("\n")
    .trim();
  if (value.startsWith("[") && !value.endsWith("]")) return null;
  const entries = value.startsWith("[")
    ? (value.slice(1, -1).match(INLINE_ENTRY) ?? [])
    : value.split(/^- +/m).map((entry) => entry.replace(/^[|>][+-]?\n/, "").replaceAll("\n", " "));
  return entries.map((entry) => unquoted(entry.trim())).filter((entry) => !NOTHING.test(entry));
}

function unquoted(entry: string): string {
  const [, quote, inner] = /^(["'`])(.*)\1$/.exec(entry) ?? [];
  return (
    (quote === '"' ? inner?.replace(/\\(["\\])/g, "$1") : inner?.replaceAll("''", "'")) ?? entry
  );
}

/** Without a label before it, or a remark after it such as "(new)". */
function pathsOf(entry: string): string[] {
  const path = entry
    .slice(0, 2_000)
    .replace(/^(path|file): /, "")
    .replace(/( \([^/]*\)$| [—–-] .*| \w+: .*|: .*)/, "");
  return alternatives(unquoted(path))
    .flatMap((one) => one.split(/, +/))
    .filter((one) => !one.endsWith(":"));
}
