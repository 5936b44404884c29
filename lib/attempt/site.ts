import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { openFolder, OWN_FOLDERS, worktreeOf, type Slot, type SlotRepo } from "../git/slot";
import type { Noticeboard } from "../process/activity";
import type { Confinement } from "../process/sandbox";
import type { Sandbox } from "../settings/settings";

export { worktreeOf };
export type SiteRepo = SlotRepo;

/** Where on this machine an attempt or a check happens. */
export interface Site extends Slot {
  /** Receives logs and the journal. */
  recordDir: string;
  /** Wavegate's state folder, which the sandbox hides. */
  home: string;
  /** Marks the processes that are started here. */
  tag: string;
  /** Where a command that watches the run can see what runs here. */
  board?: Noticeboard;
}

/** What makes a bare worktree ready for work. */
export interface Readiness {
  install?: string[];
  setup: string[];
  copy: string[];
  sandbox: Sandbox;
}

export function scratchFolder(site: Site): string {
  return path.join(openFolder(site), OWN_FOLDERS.scratch);
}

/** The user's checkouts, with their git folders. */
export function usersFolders(site: Site): string[] {
  return site.repos.flatMap(({ dir, gitDir }) => [dir, gitDir]);
}

/** Where the user's virtualenv is repeated for this slot. */
export function virtualenvFolder(site: Site): string {
  return path.join(openFolder(site), OWN_FOLDERS.virtualenv);
}

export function confinementOf(site: Site, sandbox: Sandbox): Confinement | null {
  if (sandbox.level !== "confined") return null;
  for (const cache of sandbox.caches) {
    try {
      mkdirSync(cache, { recursive: true });
    } catch {
      // It is a file, or cannot be made. The command that needs it will say so.
    }
  }
  return {
    writable: [openFolder(site), ...sandbox.caches],
    readOnly: usersFolders(site),
    hidden: [site.home],
    temp: scratchFolder(site),
  };
}

/**
 * Compose names containers and volumes after the folder, which every worktree shares with the
 * user's checkout. One worker's `down --volumes` would take the others' data, and the user's.
 */
function composeProject({ repos, slotDir }: Site): string {
  const name = (repos[0]?.label ?? "").toLowerCase().replace(/[^a-z0-9]+/g, "-");
  return `wavegate-${name}-${createHash("sha256").update(slotDir).digest("hex").slice(0, 8)}`;
}

/** Lets a command reach each repository's tree, wherever it starts, and keeps slots apart. */
export function treeVariables(site: Site): Record<string, string> {
  const trees = site.repos.map(({ name, label }) => [label, worktreeOf(site, name).dir] as const);
  return {
    ...Object.fromEntries(trees.map(([, dir], index) => [`WAVEGATE_TREE_${index}`, dir])),
    COMPOSE_PROJECT_NAME: composeProject(site),
    ...(trees.length > 1 && { WAVEGATE_REPOS: JSON.stringify(Object.fromEntries(trees)) }),
  };
}
