import { applyFixes, runChecks, type CheckRun } from "../attempt/checks";
import { failedRequired, type CommandResult, type Heads } from "../plan/work";
import { findCulprits } from "../run/blame";
import type { RunEvent } from "../run/events";
import { baseSubject, requirementsFor } from "../run/evidence";
import { changedPaths } from "../run/node-run";
import { baseHeads, sameHeads } from "../run/proposal";
import { headsBefore, nodeRun, runStages, stageRun, type Run } from "../run/run";
import type { Stage } from "../run/stages";
import { mergeSubject } from "../run/subjects";
import { checkSite } from "../store/sites";
import { combine, keepMerge } from "./merging";
import { runOpenChecks, treesAt } from "./open-checks";
import { answerableFor } from "./plan-checks";

function checkRun(run: Run, purpose: string, heads: Heads, signal: AbortSignal): CheckRun {
  const { plan, settings } = run.proposal;
  const site = checkSite(run, "checks", purpose);
  return { site, heads, checks: plan.checks, readiness: settings, signal };
}

export async function checkBaseline(run: Run, signal: AbortSignal): Promise<RunEvent> {
  const base = baseSubject(run.proposal);
  const trees = await treesAt(run, base.heads);
  const site = checkSite(run, "checks", "baseline");
  const results = await runOpenChecks(run, { ...base, trees }, site, signal);
  return { type: "baseline.checked", trees, results };
}

export async function checkStage(run: Run, stage: Stage, signal: AbortSignal): Promise<RunEvent> {
  const { merge } = stageRun(run, stage);
  if (!merge) throw new Error(`${stage.key} has no merge to check.`);
  const merged = mergeSubject(stage, merge);
  const checks = requirementsFor(run, merged).flatMap((one) => ("check" in one ? one.check : []));
  const request = { ...checkRun(run, "wave", merge.heads, signal), checks };
  const changed = stage.nodes.flatMap(({ id }) => changedPaths(nodeRun(run, id)));

  const heads = await applyFixes(request, changed);
  if (!sameHeads(heads, merge.heads)) await keepMerge(run, heads);
  const trees = await treesAt(run, heads);
  const results = await runOpenChecks(run, { ...merged, heads, trees }, request.site, signal);
  return { type: "wave.checked", stage: stage.key, heads, trees, results };
}

function failsOnBase(run: Run, check: string): boolean {
  return failedRequired(run.baseline ?? []).some(({ id }) => id === check);
}

export async function blameStage(
  run: Run,
  stage: Stage,
  failed: CommandResult,
  signal: AbortSignal,
): Promise<RunEvent> {
  const { checks } = run.proposal.plan;
  const check = checks.find(({ id }) => id === failed.id) ?? checks[0];
  const firstChecked = runStages(run).find(({ wave }) => wave !== 0) === stage;
  const onBase = firstChecked || sameHeads(headsBefore(run, stage), baseHeads(run.proposal));
  const suspects = stage.nodes.filter(({ id }) => nodeRun(run, id).state === "done");

  let runs = 0;
  const culprits =
    answerableFor(run, stage, failed) ??
    (await findCulprits(onBase && failsOnBase(run, failed.id) ? [] : suspects, async (subset) => {
      const combined = await combine(run, stage, subset);
      if (signal.aborted || !check || "conflict" in combined) return false;
      const request = checkRun(run, `blame-${++runs}`, combined.heads, signal);
      const needed = checks.filter((other) => other.fix || other === check);
      const results = await runChecks({ ...request, checks: needed });
      return results.some(({ id, exit }) => id === failed.id && exit !== 0);
    }));
  const blame = { check: failed.id, nodes: culprits.map(({ id }) => id), runs };
  return { type: "wave.blamed", stage: stage.key, blame };
}
