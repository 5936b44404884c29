// A folder of finished installs. Each appears and goes by one rename, so none is ever seen in part.
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { mkdir, readFile, rename, utimes, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { isNamedAlive, ownName } from "../../process/identity";
import { TAG_VARIABLE } from "../../process/leftovers";
import { removeAtLeisure } from "../../process/remove-folder";
import { watchOver } from "../../process/watchdog";
import { stampAll, statsOf } from "./listing";

const KEPT_INSTALLS = 4;
const POLL_MS = 40;

export interface Entry {
  /** Two installs under one key need not be the same bytes. */
  id: string;
  /** What it wrote, from the slot's open folder. The entry holds each under its place in this list. */
  roots: string[];
  /** The spellings of the folder that it ran in, and the files and links that hold one. */
  madeIn: string[];
  naming: string[];
  /** Of each root as it was kept. A power cut can leave files empty. */
  stamps?: (string | null)[];
}

/** Never a hard link: the file system's own copy-on-write, where it has one. */
export async function copyWhole(from: string, to: string, tag: string): Promise<void> {
  const flags = process.platform === "darwin" ? ["-cRp"] : ["-a", "--reflink=auto"];
  // Or the copy of a killed process would go on writing into a worktree.
  const watchdog = watchOver();
  const env = { ...process.env, [TAG_VARIABLE]: `[${tag}][${watchdog.tag}]` };
  await promisify(execFile)("cp", [...flags, from, to], { env }).finally(watchdog.release);
}

export async function readEntry(folder: string): Promise<Entry | null> {
  try {
    const entry = JSON.parse(await readFile(path.join(folder, "entry.json"), "utf8")) as Entry;
    await utimes(folder, new Date(), new Date());
    return entry;
  } catch {
    return null;
  }
}

/** Copies the entry's roots from `open` to `folder`. If that fails, the install is just not kept. */
export async function addToCache(
  folder: string,
  entry: Entry,
  open: string,
  tag: string,
): Promise<void> {
  const draft = path.join(path.dirname(folder), ownName());
  try {
    await mkdir(draft, { recursive: true, mode: 0o700 });
    const stamps = [];
    for (const [at, root] of entry.roots.entries()) {
      await copyWhole(path.join(open, root), path.join(draft, String(at)), tag);
      stamps.push(await stampAll(path.join(draft, String(at))));
    }
    await writeFile(path.join(draft, "entry.json"), JSON.stringify({ ...entry, stamps }));
    await rename(draft, folder);
    prune(path.dirname(folder));
  } catch {
    if (existsSync(draft)) removeAtLeisure([draft]);
  }
}

export function discard(folder: string): void {
  const gone = path.join(path.dirname(folder), ownName());
  try {
    renameSync(folder, gone);
    removeAtLeisure([gone]);
  } catch {
    // Somebody else has.
  }
}

/** Removes those that were used longest ago, and the drafts of killed processes. */
function prune(cache: string): void {
  const names = readdirSync(cache);
  const inCache = (name: string): string => path.join(cache, name);
  removeAtLeisure(names.filter((name) => name.includes("@") && !isNamedAlive(name)).map(inCache));
  const usedAt = (folder: string): number => statsOf(folder)?.mtimeMs ?? 0;
  const entries = names.filter((name) => /^\w+$/.test(name)).map(inCache);
  entries
    .sort((a, b) => usedAt(b) - usedAt(a))
    .slice(KEPT_INSTALLS)
    .forEach(discard);
}

/**
 * Makes the caller the one who installs for `folder`, and returns how to end that turn; or waits
 * until that one has ended, and returns `null`. Turns only save work: two at once do no harm.
 */
export async function takeTurn(folder: string, signal: AbortSignal): Promise<(() => void) | null> {
  const lock = `${folder}.turn`;
  const release = (): void => rmSync(lock, { force: true });
  const holder = (): string | null => {
    try {
      return readlinkSync(lock);
    } catch {
      return null;
    }
  };
  await mkdir(path.dirname(folder), { recursive: true, mode: 0o700 });
  while (!signal.aborted) {
    try {
      symlinkSync(ownName(), lock);
      return release;
    } catch {
      let name;
      while ((name = holder()) && isNamedAlive(name) && !signal.aborted) await sleep(POLL_MS);
      if (!name) return null;
      if (!isNamedAlive(name)) release();
    }
  }
  return null;
}
