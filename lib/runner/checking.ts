import { applyFixes, runChecks, type CheckRun } from "../attempt/checks";
import type { Check } from "../plan/plan";
import { failedRequired, type CommandResult, type Heads } from "../plan/work";
import { findCulprits } from "../run/blame";
import type { RunEvent } from "../run/events";
import { changedPaths } from "../run/node-run";
import { baseHeads, sameHeads } from "../run/proposal";
import { headsBefore, nodeRun, runStages, stageRun, type Run } from "../run/run";
import type { Stage } from "../run/stages";
import { checkSite } from "../store/sites";
import { runChecksOnce } from "./check-memo";
import { combine, keepMerge } from "./merging";
import { answerableFor, checkPlanDemands } from "./plan-checks";

function checkRun(run: Run, purpose: string, heads: Heads, signal: AbortSignal): CheckRun {
  const { plan, settings } = run.proposal;
  const site = checkSite(run, "checks", purpose);
  return { site, heads, checks: plan.checks, readiness: settings, signal };
}

export async function checkBaseline(run: Run, signal: AbortSignal): Promise<RunEvent> {
  const results = await runChecksOnce(checkRun(run, "baseline", baseHeads(run.proposal), signal));
  return { type: "baseline.checked", results };
}

export async function checkStage(run: Run, stage: Stage, signal: AbortSignal): Promise<RunEvent> {
  const merged = stageRun(run, stage).merge?.heads ?? run.heads;
  const request = { ...checkRun(run, "wave", merged, signal), checks: checksFor(run, stage) };
  const changed = stage.nodes.flatMap(({ id }) => changedPaths(nodeRun(run, id)));

  const heads = await applyFixes(request, changed);
  if (!sameHeads(heads, merged)) await keepMerge(run, heads);
  const results = [
    ...(await runChecksOnce({ ...request, heads })),
    ...(await checkPlanDemands(run, stage, heads)),
  ];
  return { type: "wave.checked", stage: stage.key, heads, results };
}

/** Scaffolds must build, but they are not yet meant to pass tests that the base fails. */
function checksFor(run: Run, stage: Stage): Check[] {
  const { checks } = run.proposal.plan;
  if (!stage.checked) return [];
  if (stage.wave !== 0) return checks;
  const builds = checks.filter(({ id }) => /build|compile|typecheck/i.test(id));
  return builds.length > 0 ? builds : checks.filter(({ id }) => !failsOnBase(run, id));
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
