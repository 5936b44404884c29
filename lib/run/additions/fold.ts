import { includesPath } from "../../plan/outcome";
import type { EventOf } from "../events";
import { isGreen, stillToPass, withResults } from "../evidence";
import { forgetMerge } from "../fold-stages";
import { changedPaths, latestOutcome } from "../node-run";
import { sameHeads } from "../proposal";
import { nodeRun, runStages, stageRun, type Additions, type Run } from "../run";
import {
  candidateSubject,
  conflicted,
  hasOpenAdditions,
  heldStage,
  holds,
  isOpen,
  newestMerge,
  stageOfResult,
  withAdditions,
  type Addition,
} from "./addition";

export const NO_ADDITIONS: Additions = {
  all: [],
  candidate: null,
  start: null,
  haltAfter: null,
  recorded: null,
  resolvers: [],
};

function set(run: Run, change: Partial<Additions>): void {
  run.additions = { ...run.additions, ...change };
}

function revise(run: Run, which: (one: Addition) => boolean, change: Partial<Addition>): void {
  set(run, { all: run.additions.all.map((one) => (which(one) ? { ...one, ...change } : one)) });
}

function add(run: Run, kind: Addition["kind"], rest: Partial<Addition>): void {
  const { all } = run.additions;
  const name = `${kind}-${all.filter((one) => one.kind === kind).length + 1}`;
  set(run, { all: [...all, { name, kind, state: "due", bases: {}, ...rest }] });
}

const isChecking = ({ state }: Addition): boolean => state === "checking";

export function takeEdits(run: Run, { branch, workspace }: EventOf<"result.edited">): void {
  if (branch) {
    const { start, heads, bases } = branch;
    add(run, "edit", { change: { start, heads }, bases, onBranch: true });
    run.published = heads;
  }
  if (!workspace) return;
  const { id, start, heads } = workspace;
  set(run, { recorded: { id, heads } });
  const stuck = conflicted(run);
  if (!stuck?.change || !isAbout(stuck, start))
    return add(run, "edit", { change: { start, heads } });
  const resolution = { start: stuck.resolution?.start ?? start, heads, by: null };
  revise(run, (one) => one === stuck, { state: "due", resolution, resolver: undefined });
}

/** The workspace still has the files of a resolution that left markers behind. */
function isAbout({ change, resolution }: Addition, start: Run["heads"]): boolean {
  return [change?.heads, resolution?.start, resolution?.heads].some(
    (heads) => heads && sameHeads(heads, start),
  );
}

export function takeUpdate(run: Run, { bases, branches, resolve }: EventOf<"update.asked">): void {
  const { resolvers, haltAfter } = run.additions;
  const resolver = resolve ? `resolve-conflict-${resolvers.length + 1}` : undefined;
  set(run, { haltAfter: haltAfter ?? run.halt, resolvers: resolvers.concat(resolver ?? []) });
  const stuck = conflicted(run);
  if (stuck) return revise(run, (one) => one === stuck, { resolver, problem: undefined });
  add(run, "update", { bases, resolver });
  if (!branches) return;
  const [first, ...others] = run.proposal.repos.map((repo) => ({
    ...repo,
    baseBranch: branches[repo.name] ?? repo.baseBranch,
  }));
  if (first) run.proposal = { ...run.proposal, repos: [first, ...others] };
}

export function takeApplied(run: Run, event: EventOf<"addition.applied">): void {
  const { name, start, heads, conflict, lockfiles } = event;
  const before = run.additions.all.find((one) => one.name === name);
  if (!before) return;
  const update = (change: Partial<Addition>): void =>
    revise(run, (one) => one.name === name, change);
  update({ change: { start, heads }, conflict, lockfiles, problem: undefined });

  if (conflict && !before.conflict) return update({ state: "conflicted", resolution: undefined });
  if (conflict) return update({ state: "conflicted", problem: "Conflict markers are left." });
  update({ resolver: undefined });
  // Its conflict came up when its stage was merged again, and that merge now goes ahead.
  if (before.stage !== undefined) return update({ state: "kept" });
  const { heads: newest, contents } = newestMerge(run);
  if (!sameHeads(start, newest)) return update({ state: "due" });

  const stage = run.additions.candidate ? undefined : heldStage(run);
  if (!stage) {
    update({ state: "checking" });
    return set(run, { candidate: { start: run.heads, heads } });
  }
  update({ state: "kept", stage: stage.key });
  const added = run.additions.all.filter((one) => one.name === name);
  const merge = { heads, contents: withAdditions(contents, added), results: null };
  run.stages.set(stage.key, { ...stageRun(run, stage), merge });
}

export function takeChecked(run: Run, event: EventOf<"additions.checked">): void {
  const { candidate } = run.additions;
  if (!candidate || !sameHeads(candidate.heads, event.heads)) return;
  set(run, { candidate: { ...candidate, trees: event.trees } });
  run.evidence = withResults(run, candidateSubject(run), event.results);
}

/** The ownership audit of a resolver, which owns the conflicted files and nothing else. */
export function takeResolver(run: Run, { node, outcome }: EventOf<"attempt.finished">): void {
  if (!run.additions.resolvers.includes(node)) return;
  const record = nodeRun(run, node);
  run.nodes.set(node, { ...record, holdsWorktree: false });
  const stuck = conflicted(run);
  // The record knows that a stop of this node alone is final.
  const { end } = latestOutcome(record) ?? outcome;
  if (stuck?.resolver !== node || !stuck.change) return;
  if (end.kind === "stopped" || end.kind === "over-budget") return;
  const update = (change: Partial<Addition>): void =>
    revise(run, (one) => one === stuck, { resolver: undefined, ...change });

  if (end.kind === "failed") return update({ problem: `${node} failed: ${end.message}` });
  const strays = changedPaths(record)
    .filter((file) => !includesPath(stuck.conflict?.paths ?? [], file))
    .map(({ path }) => path);
  if (strays.length > 0) {
    const list = strays.slice(0, 5).join(", ");
    return update({ problem: `${node} also changed ${list}, so none of its work was used.` });
  }
  const made = Object.fromEntries(record.work.map(({ repo, commit }) => [repo, commit]));
  const marked = stuck.change.heads;
  const start = stuck.resolution?.start ?? marked;
  update({ state: "due", resolution: { start, heads: { ...marked, ...made }, by: node } });
}

export function dropAddition(run: Run, name: string): void {
  const dropped = run.additions.all.find((one) => one.name === name);
  if (!dropped) return;
  if (isChecking(dropped)) forgetCandidate(run);
  revise(run, (one) => one.name === name, { state: "dropped" });
  const stage = heldStage(run);
  const merge = stage && stageRun(run, stage).merge;
  if (merge && holds(merge.contents, dropped)) forgetMerge(run, stage);
}

function forgetCandidate(run: Run): void {
  revise(run, isChecking, { state: "due" });
  set(run, { candidate: null });
}

/** Ending or rewinding a run gives up what had not reached its result. The commits keep their refs. */
export function giveUpAdditions(run: Run): void {
  const isLost = (one: Addition): boolean =>
    isOpen(one) || (one.kind === "update" && !holds(run.contents, one));
  revise(run, isLost, { state: "dropped" });
  set(run, { candidate: null, haltAfter: null });
}

/** A failure is never reused. */
export function checkAdditionsAgain(run: Run): void {
  const { candidate } = run.additions;
  if (candidate) set(run, { candidate: { ...candidate, trees: undefined } });
}

export function forgetHaltAfter(run: Run): void {
  if (!hasOpenAdditions(run)) set(run, { haltAfter: null });
}

/** Makes the candidate the result, as soon as the evidence allows it. */
export function judgeAdditions(run: Run): void {
  const { candidate } = run.additions;
  if (!candidate) return;
  if (!sameHeads(candidate.start, run.heads)) return forgetCandidate(run);
  const standing = stillToPass(run, candidateSubject(run));
  if (!candidate.trees || !isGreen(standing)) return;

  const stage = stageOfResult(run);
  const result = newestMerge(run);
  const stages = runStages(run);
  for (const one of stages.slice(stage ? stages.indexOf(stage) : 0)) {
    const record = stageRun(run, one);
    if (one === stage && record.merge && sameHeads(record.merge.heads, run.heads)) {
      const merge = { ...result, trees: candidate.trees, results: standing.results };
      run.stages.set(one.key, { ...record, merge });
    } else if (record.merge || record.conflict) {
      forgetMerge(run, one);
    }
  }
  revise(run, isChecking, { state: "kept", stage: stage?.key ?? null });
  set(run, { candidate: null, ...(!stage && { start: result }) });
  run.heads = result.heads;
  run.contents = result.contents;
}
