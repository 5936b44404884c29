import { memoise } from "../collections/memoise";
import { designGlobs, foldCase, intersects, literalGlob, pathGlob, type Glob } from "./glob";
import type { Scope } from "./plan";

/** Cancelling one of these against a `..` would hide that the path starts elsewhere. */
const UNCLIMBABLE = /^(\.\.|~.*|[a-z]:)$/i;

/** One spelling for a path. What leaves the repository still does; see `leavesRepository`. */
export function normalisePath(text: string): string {
  const written = text.trim().replaceAll("\\", "/");
  const segments: string[] = [];
  for (const segment of written.split("/")) {
    if (segment === "" || segment === ".") continue;
    if (segment === ".." && !UNCLIMBABLE.test(segments.at(-1) ?? "..")) segments.pop();
    else segments.push(segment);
  }
  const root = written.startsWith("/") ? "/" : "";
  if (segments.length === 0) return root || (written && "**");
  return root + segments.join("/") + (/\/\.{0,2}$/.test(written) ? "/" : "");
}

/** Whether a normalised path is absolute, climbs out, starts with `~` or is inside `.git`. */
export function leavesRepository(path: string): boolean {
  return /^(\/|~|[a-z]:(\/|$)|\.\.(\/|$))|(^|\/)\.git(\/|$)/i.test(path);
}

/** Equal for two paths that some file system would take for the same. */
export function foldPath(path: string): string {
  return foldCase(path.normalize("NFC"));
}

/** The leading folders that hold no wildcard, or the whole path if it has none. */
export function literalRoot(path: string, syntax: Scope["syntax"] = "path"): string {
  const wildcard = path.search(syntax === "design" ? /[*?[]/ : /\*/);
  return wildcard < 0 ? path : path.slice(0, path.lastIndexOf("/", wildcard) + 1);
}

/** Whether a scope is written as one file's name: neither a folder nor a glob. */
export function namesOneFile({ path, syntax }: Scope): boolean {
  return !path.endsWith("/") && literalRoot(path, syntax) === path;
}

/** The folded text with which every path in the scope starts. */
export function scopePrefix({ path, syntax }: Scope): string {
  return syntax === "design" && !path.includes("/") ? "" : foldPath(literalRoot(path, syntax));
}

interface Compiled {
  folded: string;
  oneFile: boolean;
  /** Folded text with which every match starts, to rule most paths out cheaply. */
  head: string;
  globs: Glob[];
  except: Scope[];
}

const compile = memoise((scope: Scope): Compiled => {
  const { path, syntax } = scope;
  const pattern = path.normalize("NFC") + (path.endsWith("/") ? "**" : "");
  const folded = foldPath(path);
  return {
    folded,
    oneFile: namesOneFile(scope),
    head: syntax === "design" ? scopePrefix(scope) : folded.replace(/\*.*/s, ""),
    globs: syntax === "design" ? designGlobs(pattern) : [pathGlob(pattern)],
    except: (scope.except ?? []).map((path): Scope => ({ repo: scope.repo, path, syntax: "path" })),
  };
});

function matches(scope: Scope, repo: string, path: string, ignoreCase: boolean): boolean {
  const { head, globs, except } = compile(scope);
  if (scope.repo !== repo || !foldPath(path).startsWith(head)) return false;
  if (except.some((part) => matches(part, repo, path, true))) return false;
  const file = literalGlob(path.normalize("NFC"));
  return globs.some((glob) => intersects(glob, file, ignoreCase));
}

export function scopeMatches(scope: Scope, repo: string, path: string): boolean {
  return matches(scope, repo, path, false);
}

export function matchesInAnyCase(scope: Scope, repo: string, path: string): boolean {
  return matches(scope, repo, path, true);
}

/** What is off limits is so in any letter case, since the file system may not tell them apart. */
export function mayWrite(
  owns: readonly Scope[],
  offLimits: readonly Scope[],
  repo: string,
  path: string,
): boolean {
  return (
    owns.some((scope) => scopeMatches(scope, repo, path)) &&
    !offLimits.some((scope) => matches(scope, repo, path, true))
  );
}

/** Whether one file could match both, in any case or Unicode form, or one is the other's parent. */
export function scopesOverlap(a: Scope, b: Scope): boolean {
  if (a.repo !== b.repo) return false;
  const [left, right] = [compile(a), compile(b)];
  if (left.folded === right.folded || isParent(left, right) || isParent(right, left)) return true;

  if (!left.head.startsWith(right.head) && !right.head.startsWith(left.head)) return false;
  // The design format compares two patterns by their leading folders alone.
  if (a.syntax === "design" && b.syntax === "design" && !left.oneFile && !right.oneFile)
    return true;
  return left.globs.some((glob) => right.globs.some((other) => intersects(glob, other, true)));
}

function isParent({ oneFile, folded }: Compiled, other: Compiled): boolean {
  return oneFile && other.folded[folded.length] === "/" && other.folded.startsWith(folded);
}
