// Moves a checkout's files from one commit to another in steps that can be taken back. Git's own
// index lock is held throughout, and the index itself is replaced last.
import { existsSync } from "node:fs";
import * as fs from "node:fs/promises";
import path from "node:path";
import { runAsUser } from "./as-user";
import { rawChanges, type RawChange } from "./commits";
import { git, GitError, runGit } from "./git";
import type { Landing } from "./land";

const FILTER_MS = 10_000;

export interface CheckoutMove extends Landing {
  dir: string;
  index: string;
  /** Written into the lock, so that no other program's lock is ever removed. */
  owner: string;
  /** The changed paths that were on disk beforehand, as git's bytes. */
  present: string[];
}

const nextIndex = ({ index }: CheckoutMove): string => `${index}.wavegate`;
const lockOf = ({ index }: CheckoutMove): string => `${index}.lock`;
const onDisk = (dir: string, rawPath: string): Buffer =>
  Buffer.concat([Buffer.from(`${dir}/`), Buffer.from(rawPath, "latin1")]);

export async function planCheckoutMove(
  landing: Landing,
  dir: string,
  owner: string,
): Promise<CheckoutMove> {
  const gitDir = await git(["rev-parse", "--absolute-git-dir"], { cwd: dir });
  const present: string[] = [];
  for (const { rawPath, status } of await rawChanges(landing.repo, landing.from, landing.commit)) {
    const stats = status !== "A" && (await fs.lstat(onDisk(dir, rawPath)).catch(() => null));
    if (stats) present.push(rawPath);
  }
  return { ...landing, dir, index: path.join(gitDir, "index"), owner, present };
}

/** Takes the lock, and has git say whether it can move every file. */
export async function lockCheckout(move: CheckoutMove, signal: AbortSignal): Promise<void> {
  // Linked into place, so that a full disk cannot leave a lock without its owner's name.
  await fs.writeFile(`${nextIndex(move)}.owner`, move.owner);
  await fs
    .link(`${nextIndex(move)}.owner`, lockOf(move))
    .catch(async ({ code }: NodeJS.ErrnoException) => {
      if (code === "EEXIST") throw new GitError(`Git is busy in ${move.dir}. Land again.`);
      await fs.writeFile(lockOf(move), move.owner, { flag: "wx" });
    });
  await fs.copyFile(move.index, nextIndex(move));
  // Git tells by the index's own time which files it cannot trust to be unchanged.
  const second = Math.floor((await fs.stat(move.index)).mtimeMs / 1000);
  await fs.utimes(nextIndex(move), second, second);
  const env = { GIT_INDEX_FILE: nextIndex(move) };
  await git(["update-index", "-q", "--refresh"], { cwd: move.dir, env, allow: [1], signal });
  await readTree(move, ["--dry-run"], signal);
}

export function moveFiles(move: CheckoutMove, signal: AbortSignal): Promise<void> {
  return readTree(move, [], signal);
}

async function readTree(move: CheckoutMove, flags: string[], signal: AbortSignal): Promise<void> {
  const { dir: cwd, from, commit } = move;
  const args = ["read-tree", "-m", "-u", "--no-recurse-submodules", ...flags, from, commit];
  const { exit, said } = await runAsUser(["git", "-c", "core.hooksPath=/dev/null", ...args], {
    cwd,
    env: { GIT_INDEX_FILE: nextIndex(move), LC_ALL: "C" },
    signal,
  });
  if (exit === 0) return;
  const edited = /Entry '(.+)' (not uptodate|would be overwritten)/.exec(said)?.[1];
  throw new GitError(
    edited
      ? `Your own files are in the way: ${edited}, in ${cwd}. Commit, stash or move them, then land again.`
      : `Git could not update the files in ${cwd}. Is its disk full?\n${said}`,
  );
}

function holdsLock(move: CheckoutMove): Promise<boolean> {
  return fs.readFile(lockOf(move), "utf8").then(
    (owner) => owner === move.owner,
    () => false,
  );
}

/** Makes the index match the files that were moved. */
export async function finishCheckout(move: CheckoutMove): Promise<void> {
  if (!existsSync(nextIndex(move))) return;
  if (await holdsLock(move)) return fs.rename(nextIndex(move), move.index);
  // Somebody removed the lock after a crash, and may have staged things since.
  await git(["read-tree", "-m", "-i", move.from, move.commit], { cwd: move.dir, allow: [128] });
}

export async function unlockCheckout(move: CheckoutMove): Promise<void> {
  for (const suffix of ["", ".lock", ".owner"])
    await fs.rm(nextIndex(move) + suffix, { force: true });
  if (await holdsLock(move)) await fs.rm(lockOf(move));
}

/** Removes what the move wrote, whole or in part. A file that was edited since is the user's. */
export async function removeMovedFiles(move: CheckoutMove): Promise<void> {
  const changes = await rawChanges(move.repo, move.from, move.commit);
  for (const change of changes) {
    if (change.status === "D" || !(await wasWritten(move, change))) continue;
    await fs.rm(onDisk(move.dir, change.rawPath));
  }
  for (const { rawPath, status } of changes) {
    if (status !== "A") continue;
    // Only an empty folder can be removed this way.
    for (let folder = rawPath; folder !== "."; folder = path.dirname(folder)) {
      await fs.rmdir(onDisk(move.dir, folder)).catch(() => undefined);
    }
  }
}

async function wasWritten(move: CheckoutMove, change: RawChange): Promise<boolean> {
  const file = onDisk(move.dir, change.rawPath);
  const stats = await fs.lstat(file).catch(() => null);
  if (!stats || stats.isDirectory() || change.mode === "160000") return false;
  const isLink = stats.isSymbolicLink();
  const now = await (isLink ? fs.readlink(file, "latin1") : fs.readFile(file, "latin1"));
  const startsWithNow = async (how: string[], timeoutMs?: number): Promise<boolean> => {
    const options = { cwd: move.dir, encoding: "latin1", timeoutMs } as const;
    return (await runGit(["cat-file", ...how, change.blob], options)).stdout.startsWith(now);
  };
  if (await startsWithNow(["blob"])) return true;
  // The filter may be the very thing that failed or hung, in which case it wrote nothing.
  const filtered = ["--filters", `--path=${change.path}`];
  return !isLink && startsWithNow(filtered, FILTER_MS).catch(() => false);
}

/** Brings back the files that are missing, from the index, which the move has not touched. */
export async function restoreFiles({ dir, present }: CheckoutMove): Promise<void> {
  let input = "";
  for (const rawPath of present) {
    if (!(await fs.lstat(onDisk(dir, rawPath)).catch(() => null))) input += `${rawPath}\0`;
  }
  if (!input) return;
  const args = ["checkout-index", "--ignore-skip-worktree-bits", "-z", "--stdin"];
  await git(args, { cwd: dir, input, encoding: "latin1" });
}
