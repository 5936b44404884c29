import { auditWorktree, type Owned } from "../git/audit";
import { changesBetween, commitTree, revertPaths } from "../git/commits";
import { filesWithMarkers } from "../git/merge";
import { saveRef } from "../git/refs";
import { isPrepared, prepareWorktree } from "../git/worktree";
import { includesPath, type Outcome, type RepoPath } from "../plan/outcome";
import { literalRoot, mayWrite } from "../plan/scope";
import type { Work } from "../plan/work";
import { loadProgress, loadSpec, saveProgress } from "./journal";
import { worktreeOf, type Site } from "./site";
import type { AttemptSpec } from "./spec";

/** Commits whatever the worktrees hold, owned or not, and keeps it under `ref`. */
async function capture(
  spec: AttemptSpec,
  site: Site,
  ref: string,
): Promise<{ work: Work[]; notes: string[] }> {
  const notes: string[] = [];
  const work = await Promise.all(
    spec.repos.map(async ({ name, start }) => {
      const worktree = worktreeOf(site, name);
      const audit = await auditWorktree(worktree, ownedIn(spec, name));
      notes.push(...audit.notes);
      const content = { tree: audit.tree, parent: start, message: spec.message };
      return keep(site, {
        repo: name,
        start,
        ref,
        commit: await commitTree(worktree.repo, content),
      });
    }),
  );
  return { work, notes };
}

async function keep(site: Site, work: Omit<Work, "changes">): Promise<Work> {
  const { repo } = worktreeOf(site, work.repo);
  const [changes] = await Promise.all([
    changesBetween(repo, work.start, work.commit),
    saveRef(repo, work.ref, work.commit),
  ]);
  return { ...work, changes };
}

function ownedIn({ owns, offLimits, granted }: AttemptSpec, repo: string): Owned {
  return {
    roots: [...owns, ...granted]
      .filter((scope) => scope.repo === repo)
      .map(({ path }) => literalRoot(path)),
    matches: (path) =>
      mayWrite(owns, offLimits, repo, path) || includesPath(granted, { repo, path }),
  };
}

function hasWorktrees(spec: AttemptSpec, site: Site): boolean {
  return spec.repos.every(({ name }) => isPrepared(worktreeOf(site, name)));
}

/** The last step of every attempt, and all that is needed to finish one that a crash cut short. */
export async function concludeAttempt(site: Site): Promise<Outcome> {
  const spec = loadSpec(site.recordDir);
  const { ready, usage, outcome: ended } = loadProgress(site.recordDir);
  const stopped: Outcome = { end: { kind: "stopped" }, usage, notes: [], commands: [] };
  const outcome = ended ?? stopped;
  if (!spec || !ready || outcome.work) return outcome;

  if (!hasWorktrees(spec, site)) {
    const message = "Its worktree was deleted before its work could be saved.";
    return ended ? { ...ended, end: { kind: "failed", cause: "worktree", message } } : stopped;
  }
  const concluded = { ...outcome, ...(await capture(spec, site, spec.ref)) };
  const isFinished = outcome.end.kind === "finished" || outcome.awaitsAcceptance;
  const marked = isFinished ? await unresolvedFiles(spec, site, concluded.work) : [];
  if (marked.length > 0) {
    const message = `It left conflict markers in ${marked.join(", ")}.`;
    concluded.end = { kind: "failed", cause: "task", message };
    concluded.awaitsAcceptance = false;
  }
  saveProgress(site.recordDir, { ready, usage, outcome: concluded });
  return concluded;
}

/** Only an attempt that carries on from earlier work can have been handed a conflict. */
async function unresolvedFiles(spec: AttemptSpec, site: Site, work: Work[]): Promise<string[]> {
  if (spec.repos.every(({ start, from }) => start === from)) return [];
  const lists = work.map(({ repo, start, commit }) =>
    filesWithMarkers(worktreeOf(site, repo).repo, start, commit),
  );
  return (await Promise.all(lists)).flat();
}

/** The node's work with a person's edits to its worktree, or `null` if they made none. */
export async function captureEdits(site: Site, known: Work[], ref: string): Promise<Work[] | null> {
  const spec = loadSpec(site.recordDir);
  if (!spec || !loadProgress(site.recordDir).ready || !hasWorktrees(spec, site)) return null;

  const { work } = await capture(spec, site, ref);
  for (const { repo, commit, start } of work) {
    const before = known.find((other) => other.repo === repo)?.commit ?? start;
    if ((await changesBetween(worktreeOf(site, repo).repo, before, commit)).length > 0) return work;
  }
  return null;
}

/** The node's work without `paths`. The earlier commit stays under its own ref. */
export async function discardPaths(
  site: Site,
  work: Work[],
  paths: RepoPath[],
  ref: string,
): Promise<Work[]> {
  const message = loadSpec(site.recordDir)?.message ?? "Keep the remaining changes";
  return Promise.all(
    work.map(async ({ repo: name, start, commit }) => {
      const own = paths.filter(({ repo }) => repo === name).map(({ path }) => path);
      const { repo } = worktreeOf(site, name);
      const without = await revertPaths(repo, { start, commit, paths: own, message });
      return keep(site, { repo: name, start, commit: without, ref });
    }),
  );
}

/** So that the next audit does not find a discarded change again. */
export async function resetWorktrees(site: Site, work: Work[]): Promise<void> {
  await Promise.all(
    work.map(({ repo, commit }) => prepareWorktree(worktreeOf(site, repo), commit)),
  );
}
