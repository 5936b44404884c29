import { randomUUID } from "node:crypto";
import { lstat, mkdir, readdir, rename } from "node:fs/promises";
import path from "node:path";
import { installsFolder } from "../attempt/install/provide";
import { describeSaved } from "../plan/saved";
import { removeFolder } from "../process/remove-folder";
import type { Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { stateHome, trashFolder, workFolder, workRoots } from "../store/paths";
import { findRun } from "../store/runs";
import { retiredFolders, retireIfIdle } from "../store/work-folder";

export interface Cleaning {
  dryRun: boolean;
  bytes: number;
  removed: { folder: string; bytes: number }[];
  kept: { run: string; reason: string }[];
  /** What the freed worktrees held that was nowhere else. */
  saved: { run: string; text: string }[];
}

const UNKNOWN_RUN = "the store does not know it, so its work may be nowhere else";

/** Frees kept installs, and worktrees once what they hold is saved. Refs, branches, logs and transcripts stay. */
export async function clean({ dryRun }: { dryRun: boolean }): Promise<Cleaning> {
  const cleaning: Cleaning = { dryRun, bytes: 0, removed: [], kept: [], saved: [] };
  const count = (folder: string, bytes: number): void => {
    cleaning.removed.push({ folder, bytes });
    cleaning.bytes += bytes;
  };
  for (const folder of await retiredFolders()) count(folder, await sizeOf(folder));

  for (const id of (await Promise.all(workRoots().map(namesIn))).flat()) {
    const run = await findRun(id);
    const reason = run ? reasonToKeep(run) : UNKNOWN_RUN;
    const bytes = reason ? 0 : await sizeOf(workFolder(id));
    const isFreed = !reason && (dryRun || (await retireIfIdle(id, (now) => !reasonToKeep(now))));
    if (isFreed) count(workFolder(id), bytes);
    else cleaning.kept.push({ run: id, reason: reason ?? "it is in use" });
    const saved = isFreed ? (await findRun(id))?.saved.slice(run?.saved.length) : [];
    cleaning.saved.push(...(saved ?? []).map((item) => ({ run: id, text: describeSaved(item) })));
  }
  for (const name of await namesIn(installsFolder(stateHome()))) {
    const installs = path.join(installsFolder(stateHome()), name);
    const bytes = await sizeOf(installs);
    if (bytes > 0) count(installs, bytes);
    if (dryRun) continue;
    // Moved first, so that a run that is copying from it can tell, and installs for itself.
    await mkdir(trashFolder(), { recursive: true, mode: 0o700 });
    await rename(installs, path.join(trashFolder(), randomUUID())).catch(() => undefined);
  }
  if (!dryRun) for (const folder of await retiredFolders()) await removeFolder(folder);
  return cleaning;
}

/** A node's own worktree is where a person takes its work over, and where a resume looks for it. */
function reasonToKeep(run: Run): string | null {
  const { state } = schedule(run);
  if (state === "running" || run.landing) return "it is running";
  const isHeld = [...run.nodes.values()].some(({ holdsWorktree }) => holdsWorktree);
  return isHeld && !run.closed ? `it is ${state}; resume or end it first` : null;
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
