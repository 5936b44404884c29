// What people have done to a run's branches since it last looked.
import { countAhead } from "../git/additions";
import { git } from "../git/git";
import { readRef } from "../git/refs";
import { inStore, isAncestor, resolveBase } from "../git/repository";
import type { Heads } from "../plan/work";
import { basesOf, newestMerge } from "../run/additions/addition";
import type { Edits } from "../run/additions/events";
import { headOf, type RunRepo } from "../run/proposal";
import type { Run } from "../run/run";
import { readRun } from "./run-log";

/** Commits on top of what the run published. A rewritten branch is not an edit, and is refused. */
export async function branchEdits(run: Run): Promise<Edits["branch"]> {
  const start = run.published;
  if (!start) return undefined;
  const [heads, bases]: [Heads, Heads] = [{}, {}];
  for (const repo of run.proposal.repos) {
    const from = headOf(start, repo.name);
    const tip = await readRef(repo, `refs/heads/${repo.branch}`);
    if (!tip || tip === from || tip === headOf(run.heads, repo.name)) continue;
    if (!(await isAncestor(repo, from, tip))) continue;
    const base = await tipOf(repo, repo.baseBranch);
    const options = { ...inStore(repo), allow: [1] };
    const shared = base && (await git(["merge-base", base, tip], options));
    // They have merged it into their own branch, so nothing of it can be left out.
    if (shared === tip) continue;
    heads[repo.name] = tip;
    if (shared && !(await isAncestor(repo, shared, from))) bases[repo.name] = shared;
  }
  return Object.keys(heads).length > 0
    ? { start, heads: { ...start, ...heads }, bases }
    : undefined;
}

async function tipOf(repo: RunRepo, branch: string | null): Promise<string | null> {
  if (branch) return readRef(repo, `refs/heads/${branch}`);
  const head = await resolveBase(repo);
  return head && !head.branch ? head.commit : null;
}

/** The run whose result branch this repository's base is. */
export async function parentOf(run: Run, repo: RunRepo): Promise<Run | null> {
  const { baseBranch, gitDir } = repo;
  const id = /^wavegate[/-](.+)$/.exec(baseBranch ?? "")?.[1];
  const parent = id && id !== run.id ? await readRun(id) : null;
  const own = parent?.proposal.repos[0];
  return own?.branch === baseBranch && own.gitDir === gitDir ? parent : null;
}

/** Whoever starts from the branch of a run that is discarded already wants its work after all. */
export async function endedParentOf(run: Run, repo: RunRepo): Promise<Run | null> {
  const parent = await parentOf(run, repo);
  const isDiscarded = parent?.closed === "rejected" && parent.updatedAt > run.createdAt;
  return isDiscarded || parent?.closed === "landed" ? parent : null;
}

/** A base branch that has gone on without the run. */
export interface MovedBase {
  repo: RunRepo;
  branch: string | null;
  tip: string;
  /** Its commits that the run lacks. */
  ahead: number;
  /** The run that this one started from, which has landed on `branch` or was discarded. */
  endedParent?: { id: string; landed: boolean };
}

export async function movedBases(run: Run): Promise<MovedBase[]> {
  const { heads, contents } = newestMerge(run);
  const known = basesOf(run, contents);
  const moved: MovedBase[] = [];
  for (const repo of run.proposal.repos) {
    const parent = await endedParentOf(run, repo);
    const landed = parent?.closed === "landed";
    const itsBase = parent?.proposal.repos[0].baseBranch;
    const branch = itsBase ?? repo.baseBranch;
    const tip = await tipOf(repo, branch);
    if (!tip) continue;
    // A pull request that was merged has not reached the local branch until that is pulled.
    if (itsBase && landed && parent.requests.length && !(await hasCaughtUp(repo, parent, tip)))
      continue;
    if (!itsBase && tip === known[repo.name]) continue;
    const ahead = await countAhead(repo, tip, headOf(heads, repo.name));
    const endedParent = itsBase && parent ? { id: parent.id, landed } : undefined;
    if (endedParent || ahead > 0) moved.push({ repo, branch, tip, ahead, endedParent });
  }
  return moved;
}

/** Whether merging the parent's result into `tip` would bring nothing, as after a squash. */
async function hasCaughtUp(repo: RunRepo, parent: Run, tip: string): Promise<boolean> {
  const options = { ...inStore(repo), allow: [1] };
  const merged = await git(["merge-tree", "--write-tree", tip, headOf(parent.heads)], options);
  return merged === (await git(["rev-parse", `${tip}^{tree}`], options));
}
