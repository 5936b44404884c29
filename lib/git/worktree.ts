import { existsSync, lstatSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { RepoPath } from "../plan/outcome";
import type { Scope } from "../plan/plan";
import { ownGitDir } from "./checkout-config";
import type { GitOptions } from "./git";
import type { Repo } from "./repository";
import type { Since } from "./written";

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
  /** The person's rules that the checkout followed. */
  rules?: string;
  /** By the disk's clock, a moment after the checkout and before anybody else's write. */
  checkedOutAtMs?: number;
  /** The permissions that a new folder gets there. */
  folderMode?: number;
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
export const clockFile = (tree: Worktree): string => path.join(tree.auditDir, "clock");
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

export function removeRecord(tree: Worktree): void {
  rmSync(recordFile(tree), { force: true });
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

export function hasHung(tree: Worktree): boolean {
  return existsSync(hungFile(tree));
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
      ...caseSetting(tree.dir),
      ...["core.trustctime=true", "core.checkStat=default", "submodule.recurse=false"],
    ],
    timeoutMs: hasHung(tree) ? AFTER_HANG_MS : undefined,
  };
}

/** The person's setting describes their own disk, or the one that the repository was copied from. */
function caseSetting(dir: string): string[] {
  const name = path.basename(dir);
  const respelt = [name.toUpperCase(), name.toLowerCase()].find((other) => other !== name);
  if (!respelt) return [];
  const inodeOf = (spelling: string): number | undefined =>
    lstatSync(path.join(dir, "..", spelling), { throwIfNoEntry: false })?.ino;
  return [`core.ignoreCase=${inodeOf(respelt) === inodeOf(name)}`];
}
