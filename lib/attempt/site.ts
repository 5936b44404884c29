import { mkdirSync } from "node:fs";
import path from "node:path";
import type { Repo } from "../git/repository";
import type { Worktree } from "../git/worktree";
import type { Confinement } from "../process/sandbox";
import type { Sandbox } from "../settings/settings";

export interface SiteRepo extends Repo {
  name: string;
  label: string;
}

/** Where on this machine an attempt or a check happens. */
export interface Site {
  /** The current repository comes first. */
  repos: SiteRepo[];
  /** Holds one worktree for each repository. */
  slotDir: string;
  /** Receives logs and the journal. */
  recordDir: string;
  /** Wavegate's state folder, which the sandbox hides. */
  home: string;
  /** Marks the processes that are started here. */
  tag: string;
}

/** The part of a slot that its worker may write. */
function openFolder(site: Pick<Site, "slotDir">): string {
  return path.join(site.slotDir, "open");
}

/** Worktrees are siblings, named as their repositories, so that `../other` reaches the other. */
export function worktreeOf(site: Pick<Site, "slotDir" | "repos">, name: string): Worktree {
  const index = site.repos.findIndex((repo) => repo.name === name);
  const repo = site.repos[index];
  if (!repo) throw new Error(`This run has no repository named ${name}.`);
  return {
    repo,
    dir: path.join(openFolder(site), repo.label),
    gitDir: path.join(openFolder(site), ".git-folders", String(index)),
    auditDir: path.join(site.slotDir, "audit", String(index)),
  };
}

export function scratchFolder(site: Site): string {
  return path.join(openFolder(site), ".scratch");
}

/** The user's checkouts, with their git folders. */
export function usersFolders(site: Site): string[] {
  return site.repos.flatMap(({ dir, gitDir }) => [dir, gitDir]);
}

/** Where the user's virtualenv is repeated for this slot. */
export function virtualenvFolder(site: Site): string {
  return path.join(openFolder(site), ".virtualenv");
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

/** Lets a command reach each repository's tree, wherever it starts. */
export function treeVariables(site: Site): Record<string, string> {
  const trees = site.repos.map(({ name, label }) => [label, worktreeOf(site, name).dir] as const);
  return {
    ...Object.fromEntries(trees.map(([, dir], index) => [`WAVEGATE_TREE_${index}`, dir])),
    ...(trees.length > 1 && { WAVEGATE_REPOS: JSON.stringify(Object.fromEntries(trees)) }),
  };
}
