import { auditWorktree, ownedBy } from "../git/audit";
import { saveBeside } from "../git/beside";
import { changesBetween, revertPaths } from "../git/commits";
import { filesWithMarkers } from "../git/merge";
import { joinMessages, ownMessages, withTrailers } from "../git/own-message";
import { saveRef } from "../git/refs";
import { commitWork } from "../git/showing";
import { concernsWholeRun, resetSlot, saveAllButFiles, watchForHang } from "../git/way-out";
import { handOver, isPrepared, updateRecord, type Holder } from "../git/worktree";
import type { AttemptEnd, Outcome, RepoPath } from "../plan/outcome";
import type { Work } from "../plan/work";
import { loadProgress, loadSpec, saveProgress } from "./journal";
import { worktreeOf, type Site } from "./site";
import type { AttemptSpec } from "./spec";

/** Commits whatever the worktrees hold, owned or not, and keeps it under `ref`. */
async function capture(
  spec: AttemptSpec,
  site: Site,
  ref: string,
  given: (repo: string) => string | undefined,
): Promise<{ work: Work[]; notes: string[] }> {
  const work: Work[] = [];
  const notes: string[] = [];
  await saveBeside(site);
  for (const point of spec.repos) {
    const { name: repo, from, message: earlier } = point;
    const worktree = worktreeOf(site, repo);
    await watchForHang(worktree, async () => {
      const audit = await auditWorktree(worktree, ownedBy(holderOf(spec, repo)));
      const message =
        joinMessages([given(repo)]) ??
        joinMessages([earlier, ...(await ownMessages(worktree, from))]);
      const content = {
        tree: audit.tree,
        message: withTrailers(message, spec.message),
      };
      const made = await commitWork(worktree.repo, point, content);
      work.push(await keep(site, { ...made, repo, ref, message }));
      notes.push(...audit.notes);
      updateRecord(worktree, { savedAs: made.commit });
      if (!site.keeping) return;
      await saveAllButFiles(worktree, site.keeping, { repo, node: spec.node }, audit.leftOut);
    });
  }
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

function holderOf({ node, owns, offLimits, granted }: AttemptSpec, repo: string): Holder {
  return { node, repo, owns, offLimits, granted };
}

/** From now on, whatever changes in the slot is the node's work, or a person's. */
export function handOverSlot(spec: AttemptSpec, site: Site): void {
  for (const { name } of spec.repos) {
    const tree = worktreeOf(site, name);
    if (isPrepared(tree)) handOver(tree, holderOf(spec, name));
  }
}

/** Why a node fails whose worktree could not be read. Throws what is not that node's trouble. */
export function describeUnsaved(site: Site, error: unknown): string {
  if (concernsWholeRun(error)) throw error;
  const folders = site.repos.map(({ name }) => worktreeOf(site, name).dir).join(" and ");
  return `Its work could not be saved, and stays in ${folders}. ${(error as Error).message}`;
}

function hasWorktrees(spec: AttemptSpec, site: Site): boolean {
  return spec.repos.every(({ name }) => isPrepared(worktreeOf(site, name)));
}

/** The last step of every attempt, and all that is needed to finish one that a crash cut short. */
export async function concludeAttempt(site: Site): Promise<Outcome> {
  const spec = loadSpec(site.recordDir);
  const { ready, usage, session, outcome: ended } = loadProgress(site.recordDir);
  const stopped: Outcome = { end: { kind: "stopped" }, usage, session, notes: [], commands: [] };
  const outcome = ended ?? stopped;
  if (!spec || !ready || outcome.work) return outcome;

  if (!hasWorktrees(spec, site)) {
    const message = "Its worktree was deleted before its work could be saved.";
    return ended ? { ...ended, end: { kind: "failed", cause: "worktree", message } } : stopped;
  }
  const concluded = await capture(spec, site, spec.ref, () => outcome.report?.commit_message).then(
    (captured) => ({ ...outcome, ...captured }),
    (error: unknown) => describeUnsaved(site, error),
  );
  if (typeof concluded === "string") {
    const end: AttemptEnd = { kind: "failed", cause: "worktree", message: concluded };
    return { ...outcome, end, awaitsAcceptance: false };
  }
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

  const { work } = await capture(
    spec,
    site,
    ref,
    (name) => known.find(({ repo }) => repo === name)?.message,
  );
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
  const standard = loadSpec(site.recordDir)?.message ?? "Keep the remaining changes";
  return Promise.all(
    work.map(async ({ repo: name, start, commit, message, carries }) => {
      const own = paths.filter(({ repo }) => repo === name).map(({ path }) => path);
      const { repo } = worktreeOf(site, name);
      const without = await revertPaths(repo, {
        start,
        commit,
        paths: own,
        message: withTrailers(message, standard),
      });
      return keep(site, { repo: name, start, commit: without, ref, message, carries });
    }),
  );
}

/** So that the next audit does not find a discarded change again. */
export async function resetWorktrees(site: Site, work: Work[]): Promise<void> {
  await resetSlot(site, Object.fromEntries(work.map(({ repo, commit }) => [repo, commit])));
  const spec = loadSpec(site.recordDir);
  if (spec) handOverSlot(spec, site);
}
