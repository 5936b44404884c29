import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { listSaved } from "../git/saved-list";
import { saveSlot } from "../git/way-out";
import { notYetKnown } from "../plan/saved";
import { isAliveNow, processNamed } from "../process/identity";
import { endLeftovers } from "../process/leftovers";
import type { Run } from "../run/run";
import { allNotices, liveNotices, noticeFolder, underNotice } from "./notices";
import { trashFolder, workFolder } from "./paths";
import { append, readRun } from "./run-log";
import { aheadTag, keepingOf } from "./sites";

const POLL_MS = 40;
const KILL_POLL_MS = 5;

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

/** For any other process. */
export function retireIfIdle(id: string, isIdle: (run: Run) => boolean): Promise<boolean> {
  return underNotice(id, "retiring", async () => {
    const run = await readRun(id);
    if (!run || !isIdle(run) || (await liveNotices(id, "retiring")).length > 1) return false;
    await endPreparing(id);
    await retire(id);
    return true;
  });
}

/** A runner or a lander waits for this before it touches a worktree. */
export async function untilNobodyRetires(id: string): Promise<void> {
  await endPreparing(id);
  while ((await liveNotices(id, "retiring")).length > 0) await sleep(POLL_MS);
}

/** `prepare` must read the log before it touches a worktree, and may be killed at any moment. */
export function whilePreparing(id: string, prepare: () => Promise<void>): Promise<void> {
  return underNotice(id, "preparing", async () => {
    if ((await liveNotices(id, "retiring")).length === 0) await prepare();
  });
}

/** Outright, so that a click waits for nothing. A slot that is half made is made again. */
async function endPreparing(id: string): Promise<void> {
  for (const name of await allNotices(id, "preparing")) {
    const preparer = processNamed(name);
    while (isAliveNow(preparer)) {
      try {
        process.kill(preparer.pid, "SIGKILL");
      } catch {
        break;
      }
      await sleep(KILL_POLL_MS);
    }
    const run = await readRun(id);
    if (run) await endLeftovers(aheadTag(run));
    await rm(path.join(noticeFolder(id, "preparing"), name), { force: true });
  }
}

/** What can be deleted. The trash itself must stay: another run may be moving worktrees into it. */
export async function retiredFolders(): Promise<string[]> {
  const names = await readdir(trashFolder()).catch(() => []);
  return names.map((name) => path.join(trashFolder(), name));
}
