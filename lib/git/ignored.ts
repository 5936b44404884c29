import { existsSync } from "node:fs";
import { lstat } from "node:fs/promises";
import path from "node:path";
import { listPaths } from "./differing";
import { readable } from "./git";
import { CACHE_FOLDERS } from "./make-readable";
import { pathBytes } from "./raw-path";
import { listInOwnIndex } from "./touched";
import { readRecord, type Worktree } from "./worktree";

const MAX_ARGUMENTS = 500;

/** What a node may write, which decides the fate of files that git ignores. */
export interface Owned {
  /** The files and folders that its scopes name outright. */
  roots: string[];
  matches(path: string): boolean;
}

/**
 * The owned files that git ignores and that were written after set-up. Owning an ignored file means
 * it, and so does `git add --force`; owning a folder does not mean its build output.
 */
export async function ownedIgnoredFiles(
  tree: Worktree,
  owned: Owned,
  touched: string[],
): Promise<{ meant: string[]; others: string[] }> {
  const listed = new Set(touched.map(readable));
  const roots = owned.roots.filter(
    (root) => !listed.has(root) && existsSync(path.join(tree.dir, root)),
  );
  if (roots.length === 0) return { meant: [], others: [] };

  const entries = (await listPaths(tree, ["--others", "--ignored", "--directory"])).map(readable);
  const named = roots.filter((root) =>
    entries.some((entry) => entry === root || (entry.endsWith("/") && root.startsWith(entry))),
  );
  const below = entries.filter(
    (entry) => roots.some((root) => entry.startsWith(root)) && !isCache(tree, entry),
  );
  const { readyAtMs } = readRecord(tree);
  const written = async (places: string[]): Promise<string[]> => {
    if (places.length === 0) return [];
    const files = await listPaths(tree, ["--others", "--ignored", "--", ...fewer(places)]);
    const found: string[] = [];
    for (const file of files.filter((file) => owned.matches(readable(file)))) {
      const stats = await lstat(pathBytes(tree.dir, file)).catch(() => null);
      if (stats && stats.ctimeMs > readyAtMs) found.push(file);
    }
    return found;
  };

  const meant = new Set(await written(named));
  const others = (await written(below)).filter((file) => !meant.has(file) && !inCache(file));
  const forced =
    (others.length > 0 && (await listInOwnIndex(tree, ["--cached", "--ignored"]))) || new Set();
  return {
    meant: [...meant, ...others.filter((file) => forced.has(file))],
    others: others.filter((file) => !forced.has(file)),
  };
}

/** A command line has a limit, so very many places are asked for by their top folders. */
function fewer(places: string[]): string[] {
  if (places.length < MAX_ARGUMENTS) return places;
  return [...new Set(places.map((place) => place.replace(/\/.*/s, "")))];
}

export function inCache(name: string): boolean {
  return name.split("/").some((part) => CACHE_FOLDERS.has(part));
}

/** Cargo, pytest, Ruff and others mark their folders with that file. */
function isCache(tree: Worktree, entry: string): boolean {
  return inCache(entry) || existsSync(path.join(tree.dir, entry, "CACHEDIR.TAG"));
}
