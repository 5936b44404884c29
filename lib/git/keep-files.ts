// Keeps files beside the repository and not in it: git cannot take some, and others are secret.
import { randomUUID } from "node:crypto";
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { cp, mkdir, rename, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Saved } from "../plan/saved";
import { noteSaved } from "./saved-list";
import { openFolder, type Keeping, type Slot } from "./slot";
import { readRecord, type Worktree } from "./worktree";

const MAX_COPIED_FILES = 2_000;
const MAX_COPIED_BYTES = 20_000_000;
const MAX_LISTED_PATHS = 200;

export type Origin = Pick<Saved, "repo" | "node" | "submodule">;

/** Copies those of `leftOut` that were written since set-up or the last saving. */
export async function keepCopies(
  tree: Worktree,
  keeping: Keeping,
  origin: Origin,
  leftOut: string[],
): Promise<void> {
  const { readyAtMs, emptySubmodules = [] } = readRecord(tree);
  // Git does not look into the folder of a submodule that was never checked out.
  const unseen = emptySubmodules.flatMap((name) => entriesIn(tree, name));
  const files = [...leftOut, ...unseen].flatMap((name) => {
    const stats = lstatSync(path.join(tree.dir, name), { throwIfNoEntry: false });
    return stats?.isFile() && stats.ctimeMs > readyAtMs ? { name, size: stats.size } : [];
  });
  if (files.length === 0) return;

  const paths = listed(files.map(({ name }) => name));
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (files.length > MAX_COPIED_FILES || bytes > MAX_COPIED_BYTES) {
    const reason = "They are too many or too large to copy.";
    return noteSaved(keeping, { ...origin, kind: "ignored", paths, reason });
  }
  const folder = await newFolder(keeping);
  for (const { name } of files) await cp(path.join(tree.dir, name), path.join(folder, name));
  noteSaved(keeping, { ...origin, kind: "ignored", paths, folder });
}

function entriesIn(tree: Worktree, folder: string): string[] {
  const dir = path.join(tree.dir, folder);
  if (!existsSync(dir) || !lstatSync(dir).isDirectory()) return [];
  const names = readdirSync(dir, { recursive: true, encoding: "utf8" });
  return names.map((name) => path.join(folder, name));
}

/** Moves all of a slot's worktrees out of it. */
export async function setAside(
  slot: Slot,
  keeping: Keeping,
  origin: Origin,
  reason: string,
): Promise<void> {
  const folder = await newFolder(keeping);
  noteSaved(keeping, { ...origin, kind: "worktree", paths: [], folder, reason });
  await rename(openFolder(slot), folder);
  for (const [index, { label }] of slot.repos.entries()) {
    // It would otherwise lead to the git folder of the slot's next worker.
    const link = path.join(folder, label, ".git");
    if (lstatSync(link, { throwIfNoEntry: false })?.isFile()) {
      await writeFile(link, `gitdir: ../.git-folders/${index}\n`);
    }
  }
}

export async function newFolder(keeping: Keeping): Promise<string> {
  const folder = path.join(keeping.folder, randomUUID().slice(0, 8));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** The log holds these, so very many files are listed by their folders. */
export function listed(paths: string[]): string[] {
  if (paths.length <= MAX_LISTED_PATHS) return paths;
  const folders = new Set(paths.map((name) => name.replace(/\/[^/]+\/?$/, "/")));
  return folders.size < paths.length ? listed([...folders]) : paths.slice(0, MAX_LISTED_PATHS);
}
