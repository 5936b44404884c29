import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { listSaved } from "../git/saved-list";
import { saveSlot } from "../git/way-out";
import { notYetKnown } from "../plan/saved";
import { identify, isAlive } from "../process/identity";
import type { Run } from "../run/run";
import { runFolder, trashFolder, workFolder } from "./paths";
import { append, readRun } from "./run-log";
import { keepingOf } from "./sites";

const POLL_MS = 40;

/** Saves what a run's worktrees hold, and takes them out of use. For its own runner or lander. */
export async function retireWorktrees(id: string): Promise<void> {
  await untilNobodyRetires(id);
  await retire(id);
}

async function retire(id: string): Promise<void> {
  const run = await readRun(id);
  if (!run || !existsSync(workFolder(id))) return;
  const { repos } = run.proposal;
  const slots = (await readdir(workFolder(id))).map((name) => path.join(workFolder(id), name));
  await Promise.all(slots.map((slotDir) => saveSlot({ repos, slotDir, keeping: keepingOf(id) })));
  await recordSaved(id);
  await mkdir(trashFolder(), { recursive: true, mode: 0o700 });
  await rename(workFolder(id), path.join(trashFolder(), randomUUID()));
}

/** Tells the log what has been saved from the run's worktrees since it last heard. */
export async function recordSaved(id: string): Promise<void> {
  const listed = listSaved(keepingOf(id));
  if (listed.length === 0) return;
  await append(id, (run) => {
    const saved = notYetKnown(run.saved, listed);
    return saved.length > 0 ? { by: "runner", event: { type: "work.saved", saved } } : null;
  });
}

const noticeFolder = (id: string): string => path.join(runFolder(id), "retiring");

/**
 * For any other process. It puts up a notice and then reads the log, while a runner or a lander is
 * in the log before it looks for notices, so at least one of the two sees the other.
 */
export async function retireIfIdle(id: string, isIdle: (run: Run) => boolean): Promise<boolean> {
  const { pid, startedAt } = identify(process.pid);
  const name = [pid, encodeURIComponent(startedAt), randomUUID()].join("@");
  await mkdir(noticeFolder(id), { recursive: true, mode: 0o700 });
  await writeFile(path.join(noticeFolder(id), name), "");
  try {
    const run = await readRun(id);
    if (!run || !isIdle(run) || (await liveNotices(id)).length > 1) return false;
    await retire(id);
    return true;
  } finally {
    await rm(path.join(noticeFolder(id), name));
  }
}

/** A runner or a lander waits for this before it touches a worktree. */
export async function untilNobodyRetires(id: string): Promise<void> {
  while ((await liveNotices(id)).length > 0) await sleep(POLL_MS);
}

async function liveNotices(id: string): Promise<string[]> {
  const names = await readdir(noticeFolder(id)).catch(() => []);
  return names.filter((name) => {
    const [pid, startedAt = ""] = name.split("@");
    return isAlive({ pid: Number(pid), startedAt: decodeURIComponent(startedAt) });
  });
}

/** What can be deleted. The trash itself must stay: another run may be moving worktrees into it. */
export async function retiredFolders(): Promise<string[]> {
  const names = await readdir(trashFolder()).catch(() => []);
  return names.map((name) => path.join(trashFolder(), name));
}
