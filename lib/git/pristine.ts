import { lstat, readFile } from "node:fs/promises";
import path from "node:path";
import { removeFolder } from "../process/remove-folder";
import { git } from "./git";
import { pathBytes } from "./raw-path";
import { inWorktree, type Worktree } from "./worktree";

const EXECUTABLE = 0o100;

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

async function areSameFile(one: Buffer, other: Buffer): Promise<boolean> {
  const [a, b] = await Promise.all([one, other].map((file) => lstat(file).catch(() => null)));
  if (!a?.isFile() || !b?.isFile()) return false;
  if (a.size !== b.size || (a.mode ^ b.mode) & EXECUTABLE) return false;
  const theirs = await readFile(other).catch(() => null);
  return !!theirs?.equals(await readFile(one));
}
