import { lstat, readdir } from "node:fs/promises";
import path from "node:path";
import { removeFolder } from "../process/remove-folder";
import { schedule } from "../run/scheduler";
import { stateHome, workFolder } from "../store/paths";
import { findRun } from "../store/runs";
import { retiredFolders } from "../store/work-folder";

export interface Cleaning {
  dryRun: boolean;
  bytes: number;
  removed: { folder: string; bytes: number }[];
  kept: { run: string; reason: string }[];
}

/** Frees worktrees whose work is all under refs. Refs, branches, logs and transcripts stay. */
export async function clean({ dryRun }: { dryRun: boolean }): Promise<Cleaning> {
  const cleaning: Cleaning = { dryRun, bytes: 0, removed: [], kept: [] };
  const folders = await retiredFolders();
  for (const id of await namesIn(path.join(stateHome(), "work"))) {
    const reason = await reasonToKeep(id);
    if (reason) cleaning.kept.push({ run: id, reason });
    else folders.push(workFolder(id));
  }
  for (const folder of folders) {
    const bytes = await sizeOf(folder);
    if (!dryRun) await removeFolder(folder);
    cleaning.removed.push({ folder, bytes });
    cleaning.bytes += bytes;
  }
  return cleaning;
}

async function reasonToKeep(id: string): Promise<string | null> {
  const run = await findRun(id);
  if (!run) return "the store does not know it, so its work may be nowhere else";
  const { state } = schedule(run);
  if (state === "running" || run.landing) return "it is running";
  const holdsWork = [...run.nodes.values()].some(({ holdsWorktree }) => holdsWorktree);
  const saved = run.closed !== null && run.halt === null;
  return holdsWork && !saved ? `it is ${state}; resume or end it first` : null;
}

function namesIn(folder: string): Promise<string[]> {
  return readdir(folder).catch(() => []);
}

async function sizeOf(entry: string): Promise<number> {
  const stats = await lstat(entry).catch(() => null);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  const sizes = await Promise.all(
    (await namesIn(entry)).map((name) => sizeOf(path.join(entry, name))),
  );
  return sizes.reduce((sum, size) => sum + size, 0);
}
