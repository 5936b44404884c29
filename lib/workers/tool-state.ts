import { existsSync, mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Confinement } from "../process/sandbox";
import type { Dispatch } from "./dispatch";

/** Where an agent keeps its login and its sessions. */
export interface ToolState {
  folder: string;
  /** The entries in it that would run code or give orders in the user's own later sessions. */
  settings: string[];
}

export function withToolState(
  confinement: Confinement,
  { folder, settings }: ToolState,
): Confinement {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return {
    ...confinement,
    writable: [...confinement.writable, folder],
    readOnly: [...confinement.readOnly, ...settings.map((name) => path.join(folder, name))],
  };
}

/** What an agent's own sandbox must leave writable, which is what Wavegate's would. */
export function workFolders({ trees, scratchDir, caches = [] }: Dispatch): string[] {
  for (const cache of caches) mkdirSync(cache, { recursive: true });
  const worktrees = Object.values(trees).flatMap((tree) => [tree, ...gitFolderOf(tree)]);
  return [scratchDir, ...worktrees, ...caches];
}

function gitFolderOf(tree: string): string[] {
  const pointer = path.join(tree, ".git");
  if (!existsSync(pointer)) return [];
  const folder = /^gitdir: (.+)/.exec(readFileSync(pointer, "utf8"))?.[1];
  return folder ? [path.resolve(tree, folder)] : [];
}
