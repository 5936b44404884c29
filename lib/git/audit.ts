import { existsSync } from "node:fs";
import { lstat, readlink, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileStamp } from "./checkout";
import { git, gitFields, readable } from "./git";
import { pathBytes, stillAsCheckedOut } from "./pristine";
import { inWorktree, isPrepared, readRecord, writeRecord, type Worktree } from "./worktree";

/** File times advance in ticks of a few milliseconds. */
const CLOCK_TICK_MS = 15;

/** What a node may write, which decides the fate of files that git ignores. */
export interface Owned {
  /** The files and folders that its scopes name outright. */
  roots: string[];
  matches(path: string): boolean;
}

export const NOTHING_OWNED: Owned = { roots: [], matches: () => false };

function list(tree: Worktree, args: string[]): Promise<string[]> {
  const options = { ...inWorktree(tree), encoding: "latin1" } as const;
  return gitFields(["ls-files", "-z", "--exclude-standard", ...args], options);
}

const onDisk = (tree: Worktree, rawPath: string): Buffer => pathBytes(tree.dir, rawPath);

/** Not `git add -A`, which would run git inside submodules, under a config that the worker wrote. */
async function touchedPaths(tree: Worktree): Promise<string[]> {
  const entries = await list(tree, ["--modified", "--others"]);
  const expanded = await Promise.all(
    entries.map(async (entry) => {
      if (!entry.endsWith("/")) return entry;
      // A repository that the worker made: its files are the work, its history is not.
      const dir = path.join(tree.dir, readable(entry));
      const inner = await touchedPaths({
        ...tree,
        dir,
        auditDir: path.join(tree.auditDir, "none"),
      });
      return inner.map((file) => entry + file);
    }),
  );
  return expanded.flat();
}

/** Whatever the worktree holds now is nobody's change, unless it is written again. */
export async function ignoreLeftovers(tree: Worktree): Promise<void> {
  const leftovers = await Promise.all(
    (await touchedPaths(tree)).map(async (file): Promise<[string, string]> => [
      file,
      await fileStamp(onDisk(tree, file)),
    ]),
  );
  const marker = path.join(tree.auditDir, "ready");
  await writeFile(marker, "");
  const readyAtMs = (await lstat(marker)).ctimeMs;
  writeRecord(tree, { ...readRecord(tree), leftovers, readyAtMs });
  await sleep(CLOCK_TICK_MS);
}

/**
 * The tree that the worktree's files make now. It looks at the files alone, so it does not matter
 * whether the worker committed, reset, stashed or switched branches. It can be called again later.
 */
export async function auditWorktree(
  tree: Worktree,
  owned: Owned,
): Promise<{ tree: string; notes: string[] }> {
  const record = readRecord(tree);
  const leftovers = new Map(record.leftovers);
  const notes: string[] = [];
  // Only one runner at a time audits this index, so a lock on it is a killed one's.
  await rm(path.join(tree.auditDir, "index.lock"), { force: true });
  const touched = await touchedPaths(tree);
  const ignored = mayHideWork(tree, owned, touched)
    ? await ownedIgnoredFiles(tree, owned, record.readyAtMs, notes)
    : [];

  const unowned = touched.filter((file) => !owned.matches(readable(file)));
  const untouched = await stillAsCheckedOut(tree, unowned);

  const changed: string[] = [];
  for (const file of [...touched, ...ignored]) {
    if (untouched.has(file)) continue;
    const name = readable(file);
    if (record.copied.some((copy) => name === copy || name.startsWith(`${copy}/`))) continue;
    if (leftovers.has(file) && leftovers.get(file) === (await fileStamp(onDisk(tree, file))))
      continue;
    changed.push(file);
    notes.push(...(await describeEscape(tree, name)));
  }
  for (const { path: name, tree: sub } of record.submodules) {
    if (isPrepared(sub) && (await touchedPaths(sub)).length > 0) {
      notes.push(`Files inside the submodule ${name} were changed. Those changes are not merged.`);
    }
  }

  await stage(tree, changed);
  return { tree: await git(["write-tree"], inWorktree(tree)), notes };
}

/** Removals go first, since a file may have become a folder, or a folder a file or a link. */
async function stage(tree: Worktree, files: string[]): Promise<void> {
  const present = await Promise.all(files.map((file) => isStageable(tree, file, files)));
  const update = async (flags: string[], wanted: boolean): Promise<void> => {
    const input = files
      .flatMap((file, index) => (present[index] === wanted ? `${file}\0` : []))
      .join("");
    if (!input) return;
    await git(["update-index", ...flags, "-z", "--stdin"], {
      ...inWorktree(tree),
      input,
      encoding: "latin1",
    });
  };
  await update(["--force-remove"], false);
  await update(["--add", "--remove", "--replace"], true);
}

async function isStageable(tree: Worktree, file: string, all: string[]): Promise<boolean> {
  const stats = await lstat(onDisk(tree, file)).catch(() => null);
  if (!stats) return false;
  if (stats.isDirectory()) return !all.some((other) => other.startsWith(`${file}/`));
  for (let parent = path.dirname(file); parent !== "."; parent = path.dirname(parent)) {
    if ((await lstat(onDisk(tree, parent))).isSymbolicLink()) return false;
  }
  return stats.isFile() || stats.isSymbolicLink();
}

/** False when each scope is one file that git has already listed, or that is not there. */
function mayHideWork(tree: Worktree, { roots }: Owned, touched: string[]): boolean {
  const listed = new Set(touched.map(readable));
  return roots.some((root) => !listed.has(root) && existsSync(path.join(tree.dir, root)));
}

/** Owning an ignored file means it; owning a folder does not mean its build output. */
async function ownedIgnoredFiles(
  tree: Worktree,
  owned: Owned,
  readyAtMs: number,
  notes: string[],
): Promise<string[]> {
  const isWorkers = async (file: string): Promise<boolean> =>
    owned.matches(readable(file)) && (await lstat(onDisk(tree, file))).ctimeMs > readyAtMs;

  const entries = await list(tree, ["--others", "--ignored", "--directory"]);
  const names = entries.map(readable);
  const ignoredRoots = owned.roots.filter((root) =>
    names.some((name) => name === root || (name.endsWith("/") && root.startsWith(name))),
  );
  const named =
    ignoredRoots.length > 0
      ? await list(tree, ["--others", "--ignored", "--", ...ignoredRoots])
      : [];

  const kept: string[] = [];
  for (const file of named) if (await isWorkers(file)) kept.push(file);
  for (const file of entries.filter((entry) => !entry.endsWith("/") && !named.includes(entry))) {
    if (await isWorkers(file)) notes.push(`${readable(file)} is ignored by git and is not merged.`);
  }
  return kept;
}

async function describeEscape(tree: Worktree, name: string): Promise<string[]> {
  const target = await readlink(path.join(tree.dir, name)).catch(() => null);
  if (target === null) return [];
  const leaves =
    path.isAbsolute(target) || /^\.\.(\/|$)/.test(path.join(path.dirname(name), target));
  return leaves ? [`${name} is a symlink that leaves the repository: ${target}`] : [];
}
