// What lies beside a slot's worktrees. Tools look upwards, as Node does for `node_modules`.
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { rename } from "node:fs/promises";
import path from "node:path";
import { removeFolder } from "../process/remove-folder";
import { listed, newFolder } from "./keep-files";
import { CACHE_FOLDERS } from "./make-readable";
import { noteSaved } from "./saved-list";
import { openFolder, OWN_FOLDERS, worktreeOf, type Slot } from "./slot";
import { isPrepared, readRecord } from "./worktree";

export function besideWorktrees(slot: Slot): string[] {
  const open = openFolder(slot);
  const known = [...Object.values(OWN_FOLDERS), ...slot.repos.map(({ label }) => label)];
  const names = existsSync(open) ? readdirSync(open) : [];
  return names.filter((name) => !known.includes(name)).map((name) => path.join(open, name));
}

/** Takes out what somebody put there since set-up. A cache is only named. */
export async function saveBeside(slot: Slot): Promise<void> {
  const { keeping, repos } = slot;
  const repo = repos.find(({ name }) => isPrepared(worktreeOf(slot, name)))?.name;
  if (!keeping || repo === undefined) return;
  const { reserved, readyAtMs, holder } = readRecord(worktreeOf(slot, repo));
  if (reserved) return;

  const written = besideWorktrees(slot).filter((file) => lstatSync(file).ctimeMs > readyAtMs);
  const note = (files: string[], folder?: string): void => {
    const paths = listed(files.map((file) => `../${path.basename(file)}`));
    noteSaved(keeping, { kind: "beside", repo, node: holder?.node, paths, folder });
  };
  const caches = written.filter((file) => CACHE_FOLDERS.has(path.basename(file)));
  if (caches.length > 0) note(caches);
  await Promise.all(caches.map(removeFolder));

  const others = written.filter((file) => !caches.includes(file));
  if (others.length === 0) return;
  const folder = await newFolder(keeping);
  note(others, folder);
  for (const file of others) await rename(file, path.join(folder, path.basename(file)));
}
