import path from "node:path";
import type { RepoPath } from "../plan/outcome";
import type { Scope } from "../plan/plan";
import { leavesRepository, literalRoot } from "../plan/scope";
import type { Repo } from "./repository";
import type { Worktree } from "./worktree";

export interface SlotRepo extends Repo {
  name: string;
  label: string;
  needs?: Worktree["needs"];
}

/** Where the things go that are saved from worktrees. */
export interface Keeping {
  /** The start of their refs' names. */
  refs: string;
  /** Holds the list of them, and those that do not belong in git. */
  folder: string;
}

/** One worktree for each repository, reused from one attempt or check to the next. */
export interface Slot {
  /** The current repository comes first. */
  repos: SlotRepo[];
  slotDir: string;
  /** Absent only where nothing is meant to last, as for the scout. */
  keeping?: Keeping;
}

/** The part of a slot that its worker may write. */
export function openFolder(slot: Pick<Slot, "slotDir">): string {
  return path.join(slot.slotDir, "open");
}

/** What Wavegate itself keeps in the open folder, beside the worktrees. */
export const OWN_FOLDERS = { git: ".git-folders", scratch: ".scratch", virtualenv: ".virtualenv" };

/** Worktrees are siblings, named as their repositories, so that `../other` reaches the other. */
export function worktreeOf(slot: Slot, name: string): Worktree {
  const index = slot.repos.findIndex((repo) => repo.name === name);
  const repo = slot.repos[index];
  if (!repo) throw new Error(`This run has no repository named ${name}.`);
  return {
    repo,
    dir: path.join(openFolder(slot), repo.label),
    gitDir: path.join(openFolder(slot), OWN_FOLDERS.git, String(index)),
    auditDir: path.join(slot.slotDir, "audit", String(index)),
    needs: repo.needs,
  };
}

/** The repositories, each with the files and folders that `scopes` name in it. */
export function needing<R extends SlotRepo>(repos: R[], scopes: (Scope | RepoPath)[]): R[] {
  return repos.map((repo) => {
    const roots = scopes
      .filter((scope) => scope.repo === repo.name)
      .map(({ path }) => literalRoot(path));
    // Owning everything is no reason to fetch everything.
    return {
      ...repo,
      needs: [...new Set(roots)].filter((root) => root && !leavesRepository(root)),
    };
  });
}
