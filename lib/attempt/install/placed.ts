// The install that a slot holds. While nobody has touched it, it outlasts a reset uncopied.
import { randomUUID } from "node:crypto";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { lstat, mkdir, readFile, readlink, rename, rm, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { openFolder } from "../../git/slot";
import { isWithin, realPath } from "../../process/paths";
import { removeAtLeisure, removeFolder } from "../../process/remove-folder";
import type { Site } from "../site";
import { stampAll, statsOf } from "./listing";
import { copyWhole, type Entry } from "./cache";

interface Placed {
  id: string;
  stamps: [root: string, stamp: string | null][];
}

/** Folders of an install that wait outside the worktrees, each under its place in the entry. */
export interface Parked {
  id: string;
  folder: string;
  stamps: Map<number, string>;
}

const fileOf = (site: Site): string => path.join(site.slotDir, "install.json");

function readPlaced(site: Site): Placed | null {
  try {
    return JSON.parse(readFileSync(fileOf(site), "utf8")) as Placed;
  } catch {
    return null;
  }
}

export async function notePlaced(
  site: Site,
  entry: Entry,
  known?: Parked["stamps"],
): Promise<void> {
  const stamps: Placed["stamps"] = [];
  for (const [at, root] of entry.roots.entries()) {
    stamps.push([root, known?.get(at) ?? (await stampAll(path.join(openFolder(site), root)))]);
  }
  writeFileSync(fileOf(site), JSON.stringify({ id: entry.id, stamps }));
}

export function placedRoots(site: Site): string[] {
  return (readPlaced(site)?.stamps ?? []).map(([root]) => path.join(openFolder(site), root));
}

/** Whether the slot holds a kept install, just as it was put there. */
export async function isIntact(site: Site): Promise<boolean> {
  const placed = readPlaced(site);
  for (const [root, stamp] of placed?.stamps ?? []) {
    if (!stamp || stamp !== (await stampAll(path.join(openFolder(site), root)))) return false;
  }
  return placed !== null;
}

function liesInSlot(site: Site, file: string): boolean {
  return isWithin(realPath(openFolder(site)), realPath(path.dirname(file)));
}

/** Before a reset. A folder in which anything was written stays, and goes the usual way out. */
export async function park(site: Site): Promise<Parked | null> {
  const placed = readPlaced(site);
  if (!placed) return null;
  rmSync(fileOf(site));
  const folder = path.join(site.slotDir, `parked-${randomUUID()}`);
  await mkdir(folder);
  const stamps = new Map<number, string>();
  for (const [at, [root, stamp]] of placed.stamps.entries()) {
    const place = path.join(openFolder(site), root);
    if (!stamp || !statsOf(place)?.isDirectory() || !liesInSlot(site, place)) continue;
    if (stamp !== (await stampAll(place))) continue;
    await rename(place, path.join(folder, String(at))).then(
      () => stamps.set(at, stamp),
      () => undefined,
    );
  }
  return { id: placed.id, folder, stamps };
}

export async function dropParked(parked: Parked | null): Promise<void> {
  if (parked?.stamps.size) removeAtLeisure([parked.folder]);
  else if (parked) await removeFolder(parked.folder);
}

/** Puts the install that is kept in `folder` into the slot. It throws if that is not whole. */
export async function place(
  site: Site,
  folder: string,
  entry: Entry,
  parked: Parked | null,
): Promise<void> {
  const moved: Parked["stamps"] = new Map();
  for (const [at, root] of entry.roots.entries()) {
    const to = path.join(openFolder(site), root);
    if (!liesInSlot(site, to)) throw new Error(`${root} leads out of the worktree.`);
    await mkdir(path.dirname(to), { recursive: true });
    // A tracked file that the install rewrites, such as a lockfile.
    if (existsSync(to)) await removeFolder(to);
    const stamp = parked?.id === entry.id && parked.stamps.get(at);
    if (stamp) {
      await rename(path.join(parked.folder, String(at)), to);
      parked.stamps.delete(at);
      moved.set(at, stamp);
      continue;
    }
    const from = path.join(folder, String(at));
    await copyWhole(from, to, site.tag);
    // Afterwards, since it may have been removed during the copy.
    const found = await stampAll(from);
    if (!found || found !== entry.stamps?.[at]) throw new Error(`The kept ${root} is not whole.`);
    for (const name of entry.naming.filter((name) => isWithin(root, name))) {
      await repoint(path.join(openFolder(site), name), entry.madeIn, realPath(openFolder(site)));
    }
  }
  await notePlaced(site, entry, moved);
}

async function repoint(file: string, from: string[], to: string): Promise<void> {
  const old = new RegExp(from.map((folder) => folder.replace(/[^\w/]/g, "\\$&")).join("|"), "g");
  const stats = await lstat(file);
  const text = stats.isSymbolicLink() ? await readlink(file) : await readFile(file, "utf8");
  const changed = text.replace(old, () => to);
  await rm(file);
  if (stats.isSymbolicLink()) await symlink(changed, file);
  else await writeFile(file, changed, { mode: stats.mode });
}

/** Replaces `root` with a copy, so that an edit in it reaches no tool's store. */
export async function unshare(site: Site, root: string): Promise<void> {
  const [place, copy] = [path.join(openFolder(site), root), path.join(site.slotDir, "unshared")];
  await removeFolder(copy);
  await copyWhole(place, copy, site.tag);
  await removeFolder(place);
  await rename(copy, place);
}
