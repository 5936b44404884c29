import { lstat } from "node:fs/promises";
import path from "node:path";
import { fileStamp } from "./checkout";
import { GitError, gitFields, GitStopped, readable } from "./git";
import { pathBytes } from "./raw-path";
import { inWorktree, readRecord, type Worktree } from "./worktree";

const EXECUTABLE = 0o100;

/** Files that the worktree's own index untracks or gives a mode, and that on disk say otherwise. */
export async function changedInIndexAlone(tree: Worktree): Promise<string[]> {
  const { commit, ownIndex } = readRecord(tree);
  const index = path.join(tree.gitDir, "index");
  if (!commit || ownIndex === (await fileStamp(index))) return [];
  if (!(await lstat(index).catch(() => null))?.isFile()) return [];

  const args = ["diff-index", "--cached", "-z", "--raw", "--no-renames", "--ignore-submodules"];
  const options = {
    ...inWorktree({ ...tree, auditDir: tree.gitDir }),
    encoding: "latin1",
  } as const;
  const fields = await gitFields([...args, commit], options).catch((error: unknown) => {
    // A broken index holds nothing to name.
    if (error instanceof GitError && !(error instanceof GitStopped)) return [];
    throw error;
  });
  const found: string[] = [];
  for (let at = 0; at < fields.length; at += 2) {
    const [was, is, , , status] = (fields[at] ?? "").slice(1).split(" ");
    const file = fields[at + 1] ?? "";
    const stats = await lstat(pathBytes(tree.dir, file)).catch(() => null);
    if (!stats || stats.isDirectory()) continue;
    const isExecutable = is === "100755";
    const hasNewMode = status !== "U" && stats.isFile() && isExecutable !== (was === "100755");
    if (status === "D" || (hasNewMode && isExecutable !== !!(stats.mode & EXECUTABLE)))
      found.push(readable(file));
  }
  return found;
}
