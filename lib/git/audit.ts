import { chmod, lstat, readlink, rm } from "node:fs/promises";
import path from "node:path";
import { includesPath } from "../plan/outcome";
import { literalRoot, mayWrite } from "../plan/scope";
import { git, readable } from "./git";
import { inCache, ownedIgnoredFiles, type Owned } from "./ignored";
import { foldersOf, pathBytes } from "./raw-path";
import { noteStaged } from "./staged";
import { forcedByHand, touchedPaths } from "./touched";
import { trustingIndex } from "./trust-index";
import {
  indexFile,
  inWorktree,
  readRecord,
  updateRecord,
  type Holder,
  type Worktree,
} from "./worktree";
import { withFiles } from "./written";

export const NOTHING_OWNED: Owned = { roots: [], matches: () => false };

const OWNER_READS = 0o400;
/** A copy of such a file is never committed. */
export const ENV_FILE = /(^|\/)\.env[^/]*$|\.env$/;

export function ownedBy({ repo, owns, offLimits, granted }: Holder): Owned {
  return {
    roots: [...owns, ...granted]
      .filter((scope) => scope.repo === repo)
      .map(({ path }) => literalRoot(path)),
    matches: (path) =>
      mayWrite(owns, offLimits, repo, path) || includesPath(granted, { repo, path }),
  };
}

/** How a worktree's files differ from its last audit. Names are `latin1`. */
export interface Difference {
  changed: string[];
  /** Git can tell every change by the file's times, so it need not read the others. */
  isIndexSure: boolean;
  /** Written too, but not for a commit. */
  leftOut: string[];
}

export async function findDifference(
  tree: Worktree,
  owned: Owned,
  places?: string[],
): Promise<Difference> {
  // Only one process at a time audits this index, so a lock on it is a killed one's.
  await rm(path.join(tree.auditDir, "index.lock"), { force: true });
  const byHand = owned === NOTHING_OWNED;
  const found = await touchedPaths(tree, byHand ? "by-hand" : owned.roots, places);
  const forced = await forcedByHand(tree);
  const touched = [...found.touched, ...(byHand ? forced : [])];
  const { meant, others } = await ownedIgnoredFiles(tree, owned, touched);

  // A file from the person's checkout may be committed by its owner, unless it holds their secrets.
  const copied = new Set(readRecord(tree).copied);
  const isCopy = (name: string): boolean =>
    [name, ...foldersOf(name)].some((place) => copied.has(place));
  const staysOut = (file: string): boolean =>
    isCopy(readable(file)) && (!owned.matches(readable(file)) || ENV_FILE.test(file));
  const written = [...touched, ...meant];
  const known = new Set([...written, ...others]);
  const ignored = [...forced, ...found.ignored].filter(
    (file) => !known.has(file) && !inCache(file),
  );
  return {
    changed: written.filter((file) => !staysOut(file)),
    isIndexSure: found.isIndexSure,
    leftOut: [...written.filter(staysOut), ...others, ...ignored],
  };
}

export interface Audit {
  tree: string;
  notes: string[];
  leftOut: string[];
}

/**
 * The tree that the worktree's files make now. It looks at the files alone, so it does not matter
 * whether the worker committed, reset, stashed or switched branches. It can be called again later.
 */
export async function auditWorktree(tree: Worktree, owned: Owned): Promise<Audit> {
  const difference = await findDifference(tree, owned);
  const { changed, leftOut } = difference;
  const notes = await Promise.all(changed.map((file) => describeEscape(tree, readable(file))));
  return { tree: await writeTree(tree, difference), notes: notes.flat(), leftOut };
}

/** Removals go first, since a file may have become a folder, or a folder a file or a link. */
export async function writeTree(
  tree: Worktree,
  { changed: files, isIndexSure }: Difference,
): Promise<string> {
  if (files.length > 0) {
    const { since } = readRecord(tree);
    updateRecord(tree, { unsaved: true, since: since && withFiles(since, files) });
    noteStaged(tree, files);
  }
  const onIndex = (args: string[], input?: string): Promise<string> => {
    const run = (): Promise<string> =>
      git(args, { ...inWorktree(tree), input, encoding: "latin1" });
    return isIndexSure ? trustingIndex(indexFile(tree), run) : run();
  };
  const folders = new Set(files.flatMap(foldersOf));
  const present = await Promise.all(files.map((file) => isStageable(tree, file, folders)));
  const update = async (flags: string[], wanted: boolean): Promise<void> => {
    const input = files
      .flatMap((file, index) => (present[index] === wanted ? `${file}\0` : []))
      .join("");
    if (input) await onIndex(["update-index", ...flags, "-z", "--stdin"], input);
  };
  await update(["--force-remove"], false);
  await update(["--add", "--remove", "--replace"], true);
  // A blobless clone lacks what lies outside its sparse checkout, and would fetch it.
  return onIndex(["write-tree", "--missing-ok"]);
}

async function isStageable(tree: Worktree, file: string, folders: Set<string>): Promise<boolean> {
  const onDisk = pathBytes(tree.dir, file);
  const stats = await lstat(onDisk).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "EACCES") throw error;
    return null;
  });
  if (!stats) return false;
  if (stats.isDirectory()) return !folders.has(file);
  for (const parent of foldersOf(file)) {
    if ((await lstat(pathBytes(tree.dir, parent))).isSymbolicLink()) return false;
  }
  if (stats.isFile() && !(stats.mode & OWNER_READS)) await chmod(onDisk, stats.mode | OWNER_READS);
  return stats.isFile() || stats.isSymbolicLink();
}

async function describeEscape(tree: Worktree, name: string): Promise<string[]> {
  const target = await readlink(path.join(tree.dir, name)).catch(() => null);
  if (target === null) return [];
  const leaves =
    path.isAbsolute(target) || /^\.\.(\/|$)/.test(path.join(path.dirname(name), target));
  return leaves ? [`${name} is a symlink that leaves the repository: ${target}`] : [];
}
