// Makes a worktree hold a commit, by resetting it where that gives what a new checkout would.
import { existsSync, readdirSync, statSync } from "node:fs";
import { chmod, mkdir, readdir, rm } from "node:fs/promises";
import { availableParallelism } from "node:os";
import path from "node:path";
import pLimit from "p-limit";
import { removeFolder } from "../process/remove-folder";
import { fileStamp } from "./checkout";
import { sparseFile } from "./checkout-config";
import { checkoutRules } from "./checkout-rules";
import { attributesDiffer, submodulesOf } from "./commits";
import { diskTimeAfter } from "./disk-clock";
import { git, gitFields } from "./git";
import { makeReadable } from "./make-readable";
import { writePrivateFolder } from "./private-folder";
import { findRepository, resolveBase } from "./repository";
import { outdateStaged } from "./staged";
import { trustIndex } from "./trust-index";
import {
  clockFile,
  hasHung,
  indexFile,
  inWorktree,
  isPrepared,
  readRecord,
  removeRecord,
  writeRecord,
  type Worktree,
  type WorktreeRecord,
} from "./worktree";
import { isLargeIndex, markCheckedOut, withFiles, type Since } from "./written";

/** More at once would finish no sooner, and would keep the first worker waiting for the last. */
export const inTurn = pLimit(availableParallelism());

/** Rewrites only the files that differ. Call it through `resetSlot`, which saves what is there. */
export function prepareWorktree(tree: Worktree, commit: string, isClean = false): Promise<void> {
  return inTurn(() => prepare(tree, commit, isClean));
}

async function prepare(tree: Worktree, commit: string, isClean = false): Promise<void> {
  const reusable = isPrepared(tree) && !hasHung(tree);
  const earlier = reusable ? readRecord(tree) : undefined;
  const submodules = earlier?.submodules ?? [];
  removeRecord(tree);
  const stale = [tree.gitDir, ...submodules.map((sub) => sub.tree.auditDir)];
  await Promise.all(stale.map(removeFolder));

  const rules = await checkoutRules(tree.repo);
  const reused = earlier?.rules === rules && (await reset(tree, earlier, commit, isClean));
  if (!reused) {
    await Promise.all([tree.dir, tree.auditDir].map(removeFolder));
    await mkdir(tree.auditDir, { recursive: true, mode: 0o700 });
    await mkdir(tree.dir, { recursive: true });
    await git(["read-tree", "--reset", "-u", commit], inWorktree(tree));
  }
  await checkOutNeeds(tree);
  await writePrivateFolder(tree, commit, indexFile(tree));
  const filled = await fillSubmodules(tree, commit);
  const record = {
    ...filled,
    commit,
    rules,
    checkedOutAtMs: await diskTimeAfter(clockFile(tree), statSync(indexFile(tree)).ctimeMs),
    folderMode: reused ? earlier.folderMode : statSync(tree.dir).mode,
    // A submodule can move to another commit with no change to a file.
    since: filled.submodules[0] ? undefined : await markOf(tree, reused, earlier?.since),
    packedRefs: await fileStamp(path.join(tree.gitDir, "packed-refs")),
    ownIndex: await fileStamp(path.join(tree.gitDir, "index")),
    reserved: true,
    copied: [],
    leftovers: [],
    readyAtMs: 0,
  };
  writeRecord(tree, record);
}

async function markOf(
  tree: Worktree,
  reused: boolean,
  earlier?: Since,
): Promise<Since | undefined> {
  if (reused) return earlier && withFiles(earlier, await readdir(tree.dir, "latin1"));
  return isLargeIndex(indexFile(tree)) ? markCheckedOut(tree) : undefined;
}

/** A worker must find its own files, and a check must see them, wherever the user's cone ends. */
async function checkOutNeeds(tree: Worktree): Promise<void> {
  const isSparse = existsSync(sparseFile(tree.repo));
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

/** False if that would not give what a new checkout does, or if git cannot undo what is there. */
async function reset(
  tree: Worktree,
  earlier: WorktreeRecord,
  commit: string,
  isClean: boolean,
): Promise<boolean> {
  const { submodules, emptySubmodules = [], commit: from, folderMode } = earlier;
  try {
    // Git does not clean inside a submodule's folder.
    const isUsed = (name: string): boolean => readdirSync(path.join(tree.dir, name)).length > 0;
    if (submodules.length > 0 || emptySubmodules.some(isUsed)) return false;
    // Nor does it write an unchanged file anew under new attributes.
    if (from && (await attributesDiffer(tree.repo, from, commit))) return false;

    if (!isClean) await undoWhatGitLeaves(tree, folderMode);
    await removeFolder(path.join(tree.dir, ".git"));
    if (isClean) trustIndex(indexFile(tree));
    else await git(["clean", "-ffdxq"], inWorktree(tree));
    outdateStaged(tree);
    // Not `-m`, which is quicker but would keep a file's changed permissions and line endings.
    await git(["read-tree", "--reset", "-u", commit], inWorktree(tree));
    return true;
  } catch {
    return false;
  }
}

async function undoWhatGitLeaves(tree: Worktree, folderMode?: number): Promise<void> {
  const { uncleaned, modes } = await makeReadable(tree.dir);
  for (const [folder, mode] of modes) {
    if (folderMode && mode !== folderMode) await chmod(folder, folderMode);
  }
  for (const file of uncleaned) await rm(file, { recursive: true, force: true });
}

/** From the user's own copy of each, so that no network and no credentials are needed. */
async function fillSubmodules(
  tree: Worktree,
  checkedOut: string,
): Promise<Pick<WorktreeRecord, "submodules" | "emptySubmodules">> {
  // Without that file, no clone would have them either.
  const areDeclared = existsSync(path.join(tree.dir, ".gitmodules"));
  const emptySubmodules: string[] = [];
  const submodules: WorktreeRecord["submodules"] = [];

  for (const { name, commit } of await submodulesOf(tree.repo, checkedOut)) {
    // Outside a sparse checkout, it has no folder.
    if (!existsSync(path.join(tree.dir, name))) continue;
    const source = path.join(tree.repo.dir, name);
    const repo =
      areDeclared && existsSync(path.join(source, ".git")) && (await findRepository(source));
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
