// Takes results into a run's evidence, and reads from it how the base and the newest merge stand.
import { acceptanceOf } from "../plan/design/acceptance";
import { failedRequired, type CommandResult } from "../plan/work";
import { sameValue } from "./amendment";
import type { EventOf } from "./events";
import {
  baseSubject,
  stillToPass,
  withoutFailures,
  withResult,
  withResults,
  type Subject,
} from "./evidence";
import { baseHeads, headOf } from "./proposal";
import { acceptanceRequirement, commandRequirements } from "./requirements";
import {
  hasBegun,
  hasPassedChecks,
  latestStages,
  locate,
  nodeRun,
  runStages,
  stageRun,
  type Merge,
  type Run,
} from "./run";
import type { Stage } from "./stages";
import { baselineSubject, landingSubject, mergeSubject } from "./subjects";

type CheckEvent = EventOf<"baseline.checked" | "wave.checked" | "trees.checked">;

export function takeResults(run: Run, event: CheckEvent): void {
  const { trees, results } = event;
  if (event.type === "baseline.checked") {
    run.evidence = withResults(run, { ...baselineSubject(run), trees }, results);
    run.baseline = results;
  } else if (event.type === "trees.checked") {
    run.evidence = withResults(run, landingSubject(run, event.heads, trees), results);
  } else {
    const stage = runStages(run).find(({ key }) => key === event.stage);
    const made = stage && stageRun(run, stage).merge;
    if (!stage || !made) return;
    const { heads, failedFormatters } = event;
    const merge = {
      heads,
      trees: trees ?? heads,
      contents: made.contents,
      results,
      failedFormatters,
    };
    run.evidence = withResults(run, mergeSubject(stage, merge), results);
    takeUnlistedPasses(run, mergeSubject(stage, merge), [
      ...(trees ? [] : ["scaffolds", "acceptance"]),
      ...(run.proposal.freezesContracts ? [] : ["contracts", "names"]),
    ]);
    run.stages.set(stage.key, { ...stageRun(run, stage), merge });
    if (hasPassedChecks(merge)) accept(run, stage, merge);
  }
}

/** Earlier releases left no result for these kinds: some they passed, and some they never asked. */
function takeUnlistedPasses(run: Run, subject: Subject, kinds: string[]): void {
  if (kinds.length === 0) return;
  for (const requirement of stillToPass(run, subject).missing) {
    if (kinds.includes(requirement.kind))
      run.evidence = withResult(run.evidence, subject, requirement, null);
  }
}

/** An attempt runs its own acceptance, on the commits that it hands in. */
export function takeAcceptance(run: Run, { node: id, outcome }: EventOf<"attempt.finished">): void {
  // One that is recovered after a crash may have run under an earlier plan or set-up.
  if (nodeRun(run, id).state !== "running") return;
  const node = outcome.end.kind === "finished" && locate(run, id)?.node;
  const requirement = node && acceptanceRequirement(run.proposal, node, outcome.work);
  if (!requirement) return;
  const passed = outcome.commands.filter(({ id, exit }) => id === "acceptance" && exit === 0);
  const texts = (steps: { command: string }[]): string[] => steps.map(({ command }) => command);
  if (sameValue(texts(passed), texts(acceptanceOf(node))))
    run.evidence = withResult(run.evidence, baseSubject(run.proposal), requirement, null);
}

/** Asks again what the base and the newest merge must still pass, whatever has changed. */
export function judge(run: Run): void {
  const resultsFor = (subject: Subject): CommandResult[] | null => {
    const { missing, results } = stillToPass(run, subject);
    return missing.length === 0 ? results : null;
  };
  if (!hasBegun(run)) {
    run.baseline = resultsFor(baselineSubject(run));
    run.baselineWaived = !!run.waiver && waivable(run).every((one) => run.waiver?.includes(one));
  }

  const stage = answeringStage(run);
  const merge = stage && stageRun(run, stage).merge;
  if (!stage || !merge?.trees) return;
  const results = resultsFor(mergeSubject(stage, merge));
  const stillBlamed = failedRequired(results ?? [])[0]?.id === merge.blame?.check;
  const judged = { ...merge, results, blame: stillBlamed ? merge.blame : undefined };
  run.stages.set(stage.key, { ...stageRun(run, stage), merge: judged });
  if (hasPassedChecks(judged) && !hasPassedChecks(merge)) accept(run, stage, judged);
}

/** A merge that a person has gone past is answered for by the next one. The last has no next. */
function answeringStage(run: Run): Stage | undefined {
  const last = runStages(run).findLast(({ merges }) => merges);
  if (last && stageRun(run, last).merge) return last;
  return latestStages(run).findLast(({ merges }) => merges);
}

function accept(run: Run, stage: Stage, merge: Merge): void {
  run.heads = merge.heads;
  run.contents = merge.contents;
  run.withoutDropped = null;
  for (const { id } of stage.nodes)
    run.nodes.set(id, { ...nodeRun(run, id), holdsWorktree: false });
}

/** A waiver is for these bases and these checks, and lapses with either. */
function waivable({ proposal }: Run): string[] {
  const bases = proposal.repos.map(({ name }) => headOf(baseHeads(proposal), name));
  const required = commandRequirements(proposal).filter((check) => check.required);
  return [...bases, ...required.map(({ key }) => key)];
}

export function waiveBaseline(run: Run): void {
  run.waiver = waivable(run);
  run.baselineWaived = true;
}

/** A failure is never reused, so going on from a red baseline checks it afresh. */
export function forgetRedBaseline(run: Run): void {
  if (run.baselineWaived || failedRequired(run.baseline ?? []).length === 0) return;
  if (!hasBegun(run)) run.evidence = withoutFailures(run.evidence);
  run.baseline = null;
}
