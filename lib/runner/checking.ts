import { applyFixes, type CheckRun } from "../attempt/checks";
import type { CommandResult, Heads } from "../plan/work";
import type { RunEvent } from "../run/events";
import { requirementsFor } from "../run/evidence";
import { changedPaths } from "../run/node-run";
import { formattersOf } from "../run/policies/formatters";
import { sameHeads } from "../run/proposal";
import { nodeRun, stageRun, type Run } from "../run/run";
import type { Stage } from "../run/stages";
import { baselineSubject, mergeSubject } from "../run/subjects";
import { checkSite } from "../store/sites";
import { keepMerge } from "./merging";
import { runOpenChecks, treesAt } from "./open-checks";

function checkRun(run: Run, purpose: string, heads: Heads, signal: AbortSignal): CheckRun {
  const { plan, settings } = run.proposal;
  const site = checkSite(run, "checks", purpose);
  return { site, heads, checks: plan.checks, readiness: settings, signal };
}

export async function checkBaseline(run: Run, signal: AbortSignal): Promise<RunEvent> {
  const base = baselineSubject(run);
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
  const formatters = formattersOf(run.proposal);
  const request = {
    ...checkRun(run, "wave", merge.heads, signal),
    checks: [...formatters, ...checks],
  };
  const changed = stage.nodes.flatMap(({ id }) => changedPaths(nodeRun(run, id)));

  // A fixing check is run again as a check, but a formatter's failure is seen only here.
  const failed: CommandResult[] = [];
  const heads = await applyFixes(request, changed, (result) => {
    if (result.exit !== 0 && formatters.some(({ id }) => id === result.id)) failed.push(result);
  });
  if (!sameHeads(heads, merge.heads)) await keepMerge(run, heads);
  const trees = await treesAt(run, heads);
  const results = await runOpenChecks(run, { ...merged, heads, trees }, request.site, signal);
  return {
    type: "wave.checked",
    stage: stage.key,
    heads,
    trees,
    results,
    ...(failed[0] && { failedFormatters: failed }),
  };
}
