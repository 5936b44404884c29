// A worktree has one way out. Whatever resets, reuses or removes one calls `saveSlot` first.
import path from "node:path";
import type { Saved } from "../plan/saved";
import type { Heads } from "../plan/work";
import { removeFolder } from "../process/remove-folder";
import { findDifference, NOTHING_OWNED, ownedBy, writeTree } from "./audit";
import { besideWorktrees, saveBeside } from "./beside";
import { changesBetween, treeOf, writeCommit } from "./commits";
import { holdsOnlyIndex, placesToLook } from "./differing";
import { GitStopped, readable } from "./git";
import { changedInIndexAlone } from "./index-only";
import { keepCopies, listed, setAside, type Origin } from "./keep-files";
import { prepareWorktree } from "./prepare-worktree";
import { saveRef } from "./refs";
import { noteSaved } from "./saved-list";
import { headOfWorktree, importSideCommits } from "./side-commits";
import { worktreeOf, type Keeping, type Slot } from "./slot";
import { isPrepared, markHung, readRecord, updateRecord, type Worktree } from "./worktree";

/** Makes the slot's worktrees hold `heads` and nothing else. */
export async function resetSlot(slot: Slot, heads: Heads): Promise<void> {
  const clean = await saveSlot(slot);
  await Promise.all(besideWorktrees(slot).map(removeFolder));
  await Promise.all(
    Object.entries(heads).map(([name, commit]) =>
      prepareWorktree(worktreeOf(slot, name), commit, clean.includes(name)),
    ),
  );
}

/**
 * Saves all that the slot's worktrees hold beyond what Wavegate put there or has saved already.
 * What cannot be saved is moved out of the slot whole, so afterwards the slot can always go.
 * Returns the repositories whose worktrees turned out to need no cleaning.
 */
export async function saveSlot(slot: Slot): Promise<string[]> {
  const { keeping } = slot;
  if (!keeping) return [];
  const clean: string[] = [];
  for (const { name } of slot.repos) {
    const tree = worktreeOf(slot, name);
    if (!isPrepared(tree)) continue;
    const origin = { repo: name, node: readRecord(tree).holder?.node };
    try {
      await saveBeside(slot);
      if (await watchForHang(tree, () => saveWorktree(tree, keeping, origin))) clean.push(name);
    } catch (error) {
      if (concernsWholeRun(error)) throw error;
      await setAside(slot, keeping, origin, (error as Error).message);
      return [];
    }
  }
  return clean;
}

/** A stop or a full disk says nothing about one worktree, and passes without anyone mending it. */
export function concernsWholeRun(error: unknown): boolean {
  return error instanceof GitStopped || /ENOSPC|no space left|disk is full/i.test(String(error));
}

/** So that what made git hang until a person stopped it cannot hold up their next decision too. */
export async function watchForHang<T>(tree: Worktree, look: () => Promise<T>): Promise<T> {
  try {
    return await look();
  } catch (error) {
    if (error instanceof GitStopped) markHung(tree);
    throw error;
  }
}

/** True if it held nothing but the files of its index. */
async function saveWorktree(tree: Worktree, keeping: Keeping, origin: Origin): Promise<boolean> {
  const { reserved, unsaved, holder, commit, savedAs: parent = commit } = readRecord(tree);
  if (reserved) return false;
  const places = await placesToLook(tree);
  const isClean = !unsaved && (await holdsOnlyIndex(tree, places));
  const difference = isClean
    ? { changed: [], leftOut: [], isIndexSure: true }
    : await findDifference(tree, holder ? ownedBy(holder) : NOTHING_OWNED, places);
  const { changed, leftOut } = difference;
  if (changed.length > 0 || unsaved) {
    const message = "Keep edits that were found in a worktree";
    const files = await writeTree(tree, difference);
    const savedAs = await writeCommit(tree.repo, files, parent ? [parent] : [], message);
    const changes = parent ? await changesBetween(tree.repo, parent, savedAs) : null;
    const paths = listed(changes?.map((change) => change.path) ?? changed.map(readable));
    const moved = origin.submodule && (await headHolding(tree, keeping, origin, files));
    if (!moved) await keepCommit(tree, keeping, savedAs, { ...origin, kind: "edits", paths });
    updateRecord(tree, { savedAs: moved || savedAs });
  }
  await saveAllButFiles(tree, keeping, origin, leftOut);
  return isClean;
}

/** The submodule's commit, if it has just these files. Then it was moved there, and holds no edits. */
async function headHolding(
  tree: Worktree,
  keeping: Keeping,
  origin: Origin,
  files: string,
): Promise<string | null> {
  await saveSideCommits(tree, keeping, origin);
  const head = headOfWorktree(tree);
  return head && files === (await treeOf(tree.repo, head).catch(() => null)) ? head : null;
}

async function saveSideCommits(tree: Worktree, keeping: Keeping, origin: Origin): Promise<void> {
  for (const { commit, ...side } of await importSideCommits(tree, !!origin.submodule)) {
    await keepCommit(tree, keeping, commit, { ...origin, ...side, paths: [] });
  }
}

/** The rest of the way out, for a worktree whose files have just been put under a ref. */
export async function saveAllButFiles(
  tree: Worktree,
  keeping: Keeping,
  origin: Origin,
  leftOut: string[],
): Promise<void> {
  await saveSideCommits(tree, keeping, origin);
  for (const sub of readRecord(tree).submodules.filter((sub) => isPrepared(sub.tree))) {
    const submodule = path.join(origin.submodule ?? "", sub.path);
    await saveWorktree(sub.tree, keeping, { ...origin, submodule });
  }
  await keepCopies(tree, keeping, origin, leftOut.map(readable));
  const paths = listed(await changedInIndexAlone(tree));
  if (paths.length > 0) noteSaved(keeping, { ...origin, kind: "index", paths });
  updateRecord(tree, { unsaved: false, readyAtMs: Date.now() + 1 });
}

async function keepCommit(
  tree: Worktree,
  keeping: Keeping,
  commit: string,
  item: Saved,
): Promise<void> {
  const ref = `${keeping.refs}/${commit.slice(0, 10)}`;
  await saveRef(tree.repo, ref, commit);
  noteSaved(keeping, { ...item, ref });
}
