// Carries out what the scheduler asks for a person's edits and for updates from the base.
import { fillWorkspace } from "../attempt/fill-workspace";
import { mergeBase, reapply, takeResolution, type Applied } from "../git/additions";
import { rawChanges } from "../git/commits";
import { refName, saveRef } from "../git/refs";
import type { RepoPath } from "../plan/outcome";
import type { PlanNode } from "../plan/plan";
import type { Heads } from "../plan/work";
import {
  additionsAt,
  basesOf,
  candidateSubject,
  newestMerge,
  type Addition,
} from "../run/additions/addition";
import { carriedPaths } from "../run/additions/carried";
import { lockfilesAmong } from "../run/description";
import type { EventOf, RunEvent } from "../run/events";
import { headOf, type RunRepo } from "../run/proposal";
import type { Run } from "../run/run";
import type { Stage } from "../run/stages";
import { stopKeeper } from "../store/keeper";
import { checkSite } from "../store/sites";
import { inspectWorkspace, workspaceSite } from "../store/workspace";
import { runOpenChecks, treesAt } from "./open-checks";
import { withTicksAgain } from "./ticks";

type AppliedEvent = EventOf<"addition.applied">;

export function applyAddition(run: Run, addition: Addition): Promise<AppliedEvent> {
  const { change, conflict, resolution } = addition;
  if (!change || !conflict || !resolution) return applyOnto(run, addition, newestMerge(run).heads);
  return inEachRepo(run, addition, change.start, (repo) => {
    const at = (heads: Heads): string => headOf(heads, repo.name);
    const paths = conflict.paths.filter((file) => file.repo === repo.name).map(({ path }) => path);
    const sides = {
      start: at(change.start),
      marked: at(change.heads),
      theirs: at(conflict.theirs),
    };
    return takeResolution(repo, { ...sides, paths }, at(resolution.heads));
  });
}

/** `heads` hold the work of `nodes`. */
function applyOnto(
  run: Run,
  addition: Addition,
  heads: Heads,
  nodes: PlanNode[] = [],
): Promise<AppliedEvent> {
  const { change, bases } = addition;
  return inEachRepo(run, addition, heads, async (repo) => {
    const [onto, base] = [headOf(heads, repo.name), bases[repo.name]];
    if (change) {
      const [start, commit] = [headOf(change.start, repo.name), headOf(change.heads, repo.name)];
      return reapply(
        repo,
        { onto, start, commit, base },
        carriedPaths(run, nodes, addition, repo.name),
      );
    }
    if (!base) return { commit: onto, conflicts: [], theirs: onto };
    const known = headOf(basesOf(run, newestMerge(run).contents), repo.name);
    const message = `Merge ${repo.baseBranch ?? "HEAD"} into ${repo.branch}\n\nWavegate-Run: ${run.id}`;
    const merged = await mergeBase(repo, { onto, known, base, message });
    return withTicksAgain(run, repo, { known, onto }, merged);
  });
}

async function inEachRepo(
  run: Run,
  { name, kind }: Addition,
  start: Heads,
  apply: (repo: RunRepo) => Promise<Applied>,
): Promise<AppliedEvent> {
  const [heads, theirs]: [Heads, Heads] = [{}, {}];
  const [paths, lockfiles]: [RepoPath[], string[]] = [[], []];
  for (const repo of run.proposal.repos) {
    const applied = await apply(repo);
    await saveRef(repo, refName(run.id, "additions", `${name}-${run.seq}`), applied.commit);
    heads[repo.name] = applied.commit;
    theirs[repo.name] = applied.theirs;
    paths.push(...applied.conflicts.map((path) => ({ repo: repo.name, path })));
    // What an update brings is in the person's checkout already.
    if (kind === "edit")
      lockfiles.push(
        ...lockfilesAmong(await rawChanges(repo, headOf(start, repo.name), applied.commit)),
      );
  }
  const conflict = paths.length > 0 ? { paths, theirs } : undefined;
  return {
    type: "addition.applied",
    name,
    start,
    heads,
    conflict,
    ...(lockfiles.length > 0 && { lockfiles }),
  };
}

/** A stage's merge with its additions on top, or the first of them that no longer fits. */
export async function withAdditionsOf(
  run: Run,
  stage: Stage,
  merged: Heads,
): Promise<{ heads: Heads } | AppliedEvent> {
  let heads = merged;
  for (const addition of additionsAt(run, stage)) {
    const applied = await applyOnto(run, addition, heads, stage.nodes);
    if (applied.conflict) return applied;
    heads = applied.heads;
  }
  return { heads };
}

/** Puts a new conflict in the workspace, unless an agent is to have it or edits are in the way. */
export async function layOutConflict<Event extends RunEvent>(
  run: Run,
  event: Event,
  signal: AbortSignal,
): Promise<Event> {
  const seen: RunEvent = event;
  if (seen.type !== "addition.applied" || !seen.conflict) return event;
  const before = run.additions.all.find(({ name }) => name === seen.name);
  if (before?.resolver || before?.conflict) return event;
  await stopKeeper(run.id);
  if ((await inspectWorkspace(run))?.unrecorded.length) return event;
  await fillWorkspace(workspaceSite(run), seen.heads, run.proposal.settings, signal);
  return event;
}

export async function checkAdditions(run: Run, signal: AbortSignal): Promise<RunEvent> {
  const subject = candidateSubject(run);
  const { heads } = subject;
  const trees = await treesAt(run, heads);
  const site = checkSite(run, "checks", "additions");
  const results = await runOpenChecks(run, { ...subject, trees }, site, signal);
  return { type: "additions.checked", heads, trees, results };
}
