// A person's checkout of a run's result. It outlasts the workers' worktrees, until the run is over.
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import path from "node:path";
import { findDifference, NOTHING_OWNED } from "../git/audit";
import { treeOf } from "../git/commits";
import { readFilled, type Filled } from "../git/filled";
import { gitFields, readable } from "../git/git";
import { worktreeOf } from "../git/slot";
import { saveSlot } from "../git/way-out";
import { inWorktree } from "../git/worktree";
import type { RepoPath } from "../plan/outcome";
import type { Heads } from "../plan/work";
import { workspaceHeads } from "../run/additions/addition";
import { headOf } from "../run/proposal";
import type { Run } from "../run/run";
import { stopKeeper } from "./keeper";
import { trashFolder, workspaceFolder } from "./paths";
import { checkSite, processTag } from "./sites";
import { recordSaved } from "./work-folder";

export function workspaceSite(run: Run): ReturnType<typeof checkSite> {
  // Its own tag, since a runner ends all that carries the run's, and a preview outlasts a check.
  const own = { slotDir: workspaceFolder(run.id), tag: `workspace:${processTag(run)}` };
  return { ...checkSite(run, "checks", "workspace"), ...own };
}

export interface WorkspaceState {
  filled: Filled;
  /** The commits whose files it would hold, had nobody edited them since they were recorded. */
  start: Heads;
  /** Those are the files of the run's newest result. */
  isCurrent: boolean;
  unrecorded: RepoPath[];
}

/** `null` if the run has no workspace. Changes nothing in it. */
export async function inspectWorkspace(run: Run): Promise<WorkspaceState | null> {
  const site = workspaceSite(run);
  const filled = readFilled(site);
  if (!filled) return null;
  const { recorded } = run.additions;
  const start = recorded?.id === filled.id ? recorded.heads : filled.heads;
  const wanted = workspaceHeads(run);

  const state: WorkspaceState = { filled, start, isCurrent: true, unrecorded: [] };
  for (const repo of site.repos) {
    const tree = worktreeOf(site, repo.name);
    const from = headOf(start, repo.name);
    const [{ changed }, staged, has, wants] = await Promise.all([
      findDifference(tree, NOTHING_OWNED),
      // What a resume had read when it was refused or killed.
      gitFields(["diff-index", "--cached", "--name-only", "-z", from], inWorktree(tree)),
      treeOf(repo, from),
      treeOf(repo, headOf(wanted, repo.name)),
    ]);
    const paths = [...new Set([...changed.map(readable), ...staged])];
    state.unrecorded.push(...paths.map((name) => ({ repo: repo.name, path: name })));
    state.isCurrent &&= has === wants;
  }
  return state;
}

export function isOver({ closed }: Run): boolean {
  return closed === "landed" || closed === "rejected";
}

/** Once the run is over, saves what its workspace holds and takes it out of use. */
export async function retireWorkspace(run: Run): Promise<void> {
  if (!isOver(run)) return;
  await stopKeeper(run.id);
  const site = workspaceSite(run);
  if (!existsSync(site.slotDir)) return;
  await saveSlot(site);
  await recordSaved(run.id);
  await mkdir(trashFolder(), { recursive: true, mode: 0o700 });
  await rename(site.slotDir, path.join(trashFolder(), randomUUID()));
}
