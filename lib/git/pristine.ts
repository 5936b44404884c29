import { lstat, readFile } from "node:fs/promises";
import path from "node:path";
import { removeFolder } from "../process/remove-folder";
import { git } from "./git";
import { pathBytes } from "./raw-path";
import { inWorktree, readRecord, type Worktree } from "./worktree";

const EXECUTABLE = 0o100;
const NS_PER_SECOND = 1_000_000_000n;
const INDEX_ENTRY = /([^\0]+)\0 +ctime: (\S+)\n.*\n.*ino: (\d+)\n.*\n.*\n?/g;

/**
 * The files that are still exactly what a check-out writes. Git calls some of those modified: a
 * file committed with CRLF before `.gitattributes` said `text`, or before LFS took over its kind.
 */
export async function stillAsCheckedOut(tree: Worktree, files: string[]): Promise<Set<string>> {
  const same = new Set<string>();
  if (files.length === 0) return same;

  const fresh = path.join(tree.auditDir, "pristine");
  await git(["checkout-index", "--quiet", "--force", `--prefix=${fresh}/`, "-z", "--stdin"], {
    ...inWorktree(tree),
    input: files.map((file) => `${file}\0`).join(""),
    encoding: "latin1",
    // The answer when one cannot be written, which then counts as changed.
    allow: [1],
  });
  for (const file of files) {
    if (await areSameFile(pathBytes(fresh, file), pathBytes(tree.dir, file))) same.add(file);
  }
  await removeFolder(fresh);
  return same;
}

/**
 * The files that nobody has written since the checkout. Git reads those that date from the index's
 * own second, and calls them modified once their attributes or the line-ending settings change.
 */
export async function neverWritten(tree: Worktree, files: string[]): Promise<string[]> {
  const { checkedOutAtMs = 0 } = readRecord(tree);
  const stamps = new Map<string, string>();
  for (const file of files) {
    const stats = await lstat(pathBytes(tree.dir, file), { bigint: true }).catch(() => null);
    if (!stats || stats.ctimeMs >= checkedOutAtMs) continue;
    const changed = `${stats.ctimeNs / NS_PER_SECOND}:${stats.ctimeNs % NS_PER_SECOND}`;
    stamps.set(file, `${changed} ${BigInt.asUintN(32, stats.ino)}`);
  }
  if (stamps.size === 0) return [];

  // An old file may have come with a folder that was moved, so it must be the one in the index.
  const index = await git(["ls-files", "-z", "--debug"], {
    ...inWorktree(tree),
    encoding: "latin1",
  });
  return [...index.matchAll(INDEX_ENTRY)].flatMap(([, file = "", changed, inode]) =>
    stamps.get(file) === `${changed} ${inode}` ? file : [],
  );
}

async function areSameFile(one: Buffer, other: Buffer): Promise<boolean> {
  const [a, b] = await Promise.all([one, other].map((file) => lstat(file).catch(() => null)));
  if (!a?.isFile() || !b?.isFile()) return false;
  if (a.size !== b.size || (a.mode ^ b.mode) & EXECUTABLE) return false;
  const theirs = await readFile(other).catch(() => null);
  return !!theirs?.equals(await readFile(one));
}
