import { existsSync, lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { cp, mkdir, readdir, rm } from "node:fs/promises";
import { availableParallelism } from "node:os";
import path from "node:path";
import pLimit from "p-limit";
import picomatch from "picomatch";
import type { RepoPath } from "../plan/outcome";
import type { Scope } from "../plan/plan";
import { findEnvFiles } from "../process/masking";
import { removeFolder } from "../process/remove-folder";
import { fileStamp, ignoredPaths } from "./checkout";
import { ownGitDir } from "./checkout-config";
import { git, gitFields, type GitOptions } from "./git";
import { makeReadable } from "./make-readable";
import { writePrivateFolder } from "./private-folder";
import { findRepository, resolveBase, type Repo } from "./repository";
import { trustIndex } from "./trust-index";
import { isLargeIndex, markCheckedOut, type Since } from "./written";

export interface Worktree {
  repo: Repo;
  dir: string;
  /** The worker's own git folder. Wavegate never reads it. */
  gitDir: string;
  /** Wavegate's index of the worktree, out of the worker's reach. */
  auditDir: string;
  /** Files and folders to check out although a sparse checkout leaves them out. */
  needs?: string[];
}

/** The node that works in a worktree, and what it may write. */
export interface Holder {
  node: string;
  repo: string;
  owns: Scope[];
  offLimits: Scope[];
  granted: RepoPath[];
}

/** A path, its stamp, and a hash of its content if it is small. */
export type Leftover = [path: string, stamp: string, content?: string];

/** Exists only while the worktree is completely made. */
export interface WorktreeRecord {
  submodules: { path: string; tree: Worktree }[];
  /** Those that the user's checkout lacks. */
  emptySubmodules?: string[];
  /** What was checked out. */
  commit?: string;
  /** Absent where git must look at every file: in a small worktree, or one with submodules. */
  since?: Since;
  /** The stamp of the refs that its git folder was given. */
  packedRefs?: string;
  /** The stamp of the index that its git folder was given. */
  ownIndex?: string;
  /** Wavegate's own commands are running here, so what changes is nobody's work. */
  reserved?: boolean;
  holder?: Holder;
  /** The commit that last saved its files. */
  savedAs?: string;
  /** Wavegate's index holds changes that no ref does yet. */
  unsaved?: boolean;
  /** Files from the user's checkout. */
  copied: string[];
  /** Paths that set-up left changed, each with its stamp at that moment. */
  leftovers: Leftover[];
  /** Ignored files last written before this are set-up's too, or have been saved. */
  readyAtMs: number;
}

const recordFile = (tree: Worktree): string => path.join(tree.auditDir, "record.json");
export const indexFile = (tree: Worktree): string => path.join(tree.auditDir, "index");
const hungFile = (tree: Worktree): string => path.join(tree.auditDir, "hung");

/** How long git may take in a worktree in which a person once had to stop it. */
const AFTER_HANG_MS = 20_000;

export function isPrepared(tree: Worktree): boolean {
  return existsSync(recordFile(tree)) && isRealFolder(tree.dir);
}

function isRealFolder(dir: string): boolean {
  return lstatSync(dir, { throwIfNoEntry: false })?.isDirectory() ?? false;
}

export function readRecord(tree: Worktree): WorktreeRecord {
  return JSON.parse(readFileSync(recordFile(tree), "utf8")) as WorktreeRecord;
}

export function writeRecord(tree: Worktree, record: WorktreeRecord): void {
  writeFileSync(`${recordFile(tree)}.new`, JSON.stringify(record));
  renameSync(`${recordFile(tree)}.new`, recordFile(tree));
}

export function updateRecord(tree: Worktree, change: Partial<WorktreeRecord>): void {
  writeRecord(tree, { ...readRecord(tree), ...change });
}

/** From now on, whatever changes in the worktree is somebody's work. */
export function handOver(tree: Worktree, holder?: Holder): void {
  updateRecord(tree, { reserved: false, holder });
  for (const sub of readRecord(tree).submodules) handOver(sub.tree);
}

export function markHung(tree: Worktree): void {
  writeFileSync(hungFile(tree), "");
}

/** Pins git to the user's objects and config, and to our own index, whatever the worker did. */
export function inWorktree(tree: Worktree): GitOptions {
  return {
    cwd: tree.dir,
    env: {
      GIT_DIR: ownGitDir(tree.repo),
      GIT_WORK_TREE: tree.dir,
      GIT_INDEX_FILE: indexFile(tree),
    },
    config: [
      ...["core.bare=false", "core.fileMode=true", "core.safecrlf=false", "core.ignoreStat=false"],
      ...["core.splitIndex=false", "core.untrackedCache=false"],
      ...["index.sparse=false", "sparse.expectFilesOutsideOfPatterns=false"],
      ...["core.trustctime=true", "core.checkStat=default", "submodule.recurse=false"],
    ],
    timeoutMs: existsSync(hungFile(tree)) ? AFTER_HANG_MS : undefined,
  };
}

/** More at once would finish no sooner, and would keep the first worker waiting for the last. */
export const inTurn = pLimit(availableParallelism());

/** Rewrites only the files that differ. Call it through `resetSlot`, which saves what is there. */
export function prepareWorktree(tree: Worktree, commit: string, isClean = false): Promise<void> {
  return inTurn(() => prepare(tree, commit, isClean));
}

async function prepare(tree: Worktree, commit: string, isClean = false): Promise<void> {
  const reusable = isPrepared(tree) && !existsSync(hungFile(tree));
  const submodules = reusable ? readRecord(tree).submodules : [];
  rmSync(recordFile(tree), { force: true });
  const stale = [tree.gitDir, ...submodules.map((sub) => sub.tree.auditDir)];
  await Promise.all(stale.map(removeFolder));

  const reused = reusable && submodules.length === 0 && (await reset(tree, commit, isClean));
  if (!reused) {
    await Promise.all([tree.dir, tree.auditDir].map(removeFolder));
    await mkdir(tree.auditDir, { recursive: true, mode: 0o700 });
    await mkdir(tree.dir, { recursive: true });
    await git(["read-tree", "--reset", "-u", commit], inWorktree(tree));
  }
  await checkOutNeeds(tree);
  await writePrivateFolder(tree, commit, indexFile(tree));
  const filled = await fillSubmodules(tree);
  // A submodule can move to another commit with no change to a file.
  const isMarked = filled.submodules.length === 0 && isLargeIndex(indexFile(tree));
  const record = {
    ...filled,
    commit,
    since: isMarked ? await markCheckedOut(tree) : undefined,
    packedRefs: await fileStamp(path.join(tree.gitDir, "packed-refs")),
    ownIndex: await fileStamp(path.join(tree.gitDir, "index")),
    reserved: true,
    copied: [],
    leftovers: [],
    readyAtMs: 0,
  };
  writeRecord(tree, record);
}

/** A worker must find its own files, and a check must see them, wherever the user's cone ends. */
async function checkOutNeeds(tree: Worktree): Promise<void> {
  const isSparse = existsSync(path.join(ownGitDir(tree.repo), "info/sparse-checkout"));
  if (!isSparse || !tree.needs?.length) return;
  const options = { ...inWorktree(tree), encoding: "latin1" } as const;
  const entries = await gitFields(["ls-files", "-z", "-t", "--", ...tree.needs], options);
  const input = entries
    .flatMap((entry) => (entry[0] === "S" ? `${entry.slice(2)}\0` : []))
    .join("");
  if (!input) return;
  await git(["update-index", "--no-skip-worktree", "-z", "--stdin"], { ...options, input });
  await git(["checkout-index", "--index", "--force", "-z", "--stdin"], { ...options, input });
}

/** False if the last worker left something that git cannot undo, such as a locked folder. */
async function reset(tree: Worktree, commit: string, isClean: boolean): Promise<boolean> {
  try {
    const uncleaned = isClean ? [] : (await makeReadable(tree.dir)).uncleaned;
    for (const file of uncleaned) await rm(file, { recursive: true, force: true });
    await removeFolder(path.join(tree.dir, ".git"));
    if (isClean) trustIndex(indexFile(tree));
    else await git(["clean", "-ffdxq"], inWorktree(tree));
    // Not `-m`, which is quicker but would keep a file's changed permissions and line endings.
    await git(["read-tree", "--reset", "-u", commit], inWorktree(tree));
    return true;
  } catch {
    return false;
  }
}

/** From the user's own copy of each, so that no network and no credentials are needed. */
async function fillSubmodules(
  tree: Worktree,
): Promise<Pick<WorktreeRecord, "submodules" | "emptySubmodules">> {
  if (!existsSync(path.join(tree.dir, ".gitmodules"))) return { submodules: [] };
  const emptySubmodules: string[] = [];
  const submodules: WorktreeRecord["submodules"] = [];

  for (const entry of await gitFields(["ls-files", "-z", "--stage"], inWorktree(tree))) {
    const [, commit, name] = /^160000 (\w+) 0\t(.*)$/s.exec(entry) ?? [];
    // Outside a sparse checkout, it has no folder.
    if (!commit || !name || !existsSync(path.join(tree.dir, name))) continue;
    const source = path.join(tree.repo.dir, name);
    const repo = existsSync(path.join(source, ".git")) ? await findRepository(source) : null;
    if (repo && (await resolveBase(repo, commit))) {
      const inner = path.join("modules", String(submodules.length));
      const gitDir = path.join(tree.gitDir, inner);
      const sub = {
        repo,
        dir: path.join(tree.dir, name),
        gitDir,
        auditDir: path.join(tree.auditDir, inner),
      };
      await prepare(sub, commit);
      submodules.push({ path: name, tree: sub });
    } else {
      emptySubmodules.push(name);
    }
  }
  return { submodules, emptySubmodules };
}

function copyRule(globs: string[]): { patterns: string[]; takes: (name: string) => boolean } {
  const patterns = globs.map((glob) => glob.replace(/^\.\/|\/$/g, ""));
  const matches = picomatch(patterns, { dot: true });
  const takes = (name: string): boolean =>
    matches(name) || patterns.some((pattern) => name.startsWith(`${pattern}/`));
  return { patterns, takes };
}

/** What `globs` copy from a checkout although git does not ignore it. */
export async function untrackedCopies(cwd: string, globs: string[]): Promise<string[]> {
  if (globs.length === 0) return [];
  const untracked = await gitFields(["ls-files", "-z", "-o", "--exclude-standard"], { cwd });
  const { takes } = copyRule(globs);
  return untracked.map((entry) => entry.replace(/\/$/, "")).filter((name) => takes(name));
}

/** The ignored and untracked files and folders of the checkout `cwd` that match. */
async function pathsToCopy(cwd: string, globs: string[]): Promise<string[]> {
  if (globs.length === 0) return [];
  const { patterns, takes } = copyRule(globs);
  const roots = patterns.map((pattern) => `${picomatch.scan(pattern).base}/`);

  const copied = new Set(await untrackedCopies(cwd, globs));
  for (const entry of await ignoredPaths(cwd)) {
    const name = entry.replace(/\/$/, "");
    if (takes(name)) copied.add(name);
    // An ignored folder may be huge, so it is entered only for a pattern that names it.
    else if (entry.endsWith("/") && roots.some((root) => root.startsWith(entry))) {
      const inside = await readdir(path.join(cwd, name), { recursive: true });
      inside
        .map((file) => entry + file)
        .filter((file) => takes(file))
        .forEach((file) => copied.add(file));
    }
  }

  // Git lists a folder that ignores itself, as a virtualenv does, and its entries too.
  for (const name of copied) {
    for (let dir = path.dirname(name); dir !== "."; dir = path.dirname(dir)) {
      if (copied.has(dir)) copied.delete(name);
    }
  }
  return [...copied];
}

/** The env files of a checkout that its worktrees get a copy of. */
export async function envFilesToCopy(cwd: string, globs: string[]): Promise<string[]> {
  return findEnvFiles((await pathsToCopy(cwd, globs)).map((name) => path.join(cwd, name)));
}

/** Copies the user's ignored and untracked files that match, and returns their paths. */
export async function copyIgnoredFiles(tree: Worktree, globs: string[]): Promise<string[]> {
  if (globs.length === 0) return [];
  const copied = await pathsToCopy(tree.repo.dir, globs);
  for (const name of copied) {
    await cp(path.join(tree.repo.dir, name), path.join(tree.dir, name), {
      recursive: true,
      verbatimSymlinks: true,
      // A file that is there already was committed by its owner, and is the newer one.
      force: false,
    });
  }
  writeRecord(tree, { ...readRecord(tree), copied: [...copied] });
  return copied;
}
