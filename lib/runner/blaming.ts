import { readFile } from "node:fs/promises";
import path from "node:path";
import { runChecks } from "../attempt/checks";
import { runGit } from "../git/git";
import { inStore } from "../git/repository";
import type { CommandResult } from "../plan/work";
import type { Suspect } from "../run/blame/failed-wave";
import { findBlame } from "../run/blame/find-blame";
import { moduleNames } from "../run/blame/symptoms";
import type { Trial } from "../run/blame/trials";
import type { Blame } from "../run/blame/verdict";
import type { RunEvent } from "../run/events";
import { changedPaths } from "../run/node-run";
import { formattersOf } from "../run/policies/formatters";
import { sameHeads } from "../run/proposal";
import { headsBefore, nodeRun, runStages, stageRun, startOf, type Run } from "../run/run";
import type { Stage } from "../run/stages";
import { stateHome } from "../store/paths";
import { checkSite } from "../store/sites";
import { combine } from "./merging";
import { answerableFor } from "./plan-checks";

const SEARCHED_FILES = 500;

export async function blameStage(
  run: Run,
  stage: Stage,
  failed: CommandResult,
  signal: AbortSignal,
): Promise<RunEvent> {
  const answerable = answerableFor(run, stage, failed)?.map(({ id }) => id);
  const found: Omit<Blame, "check"> = !answerable
    ? await blameByTrials(run, stage, failed, signal)
    : answerable.length === 1 || (failed.contracts && answerable.length > 0)
      ? { verdict: "culprit", nodes: answerable, runs: 0 }
      : { verdict: "cannot-tell", nodes: [], runs: 0 };
  return { type: "wave.blamed", stage: stage.key, blame: { check: failed.id, ...found } };
}

async function blameByTrials(
  run: Run,
  stage: Stage,
  failed: CommandResult,
  signal: AbortSignal,
): Promise<Omit<Blame, "check">> {
  const { plan, settings } = run.proposal;
  // A failed set-up is no check of the plan's, but runs before any of them.
  const check = plan.checks.find(({ id }) => id === failed.id) ?? plan.checks[0];
  if (!check) return { verdict: "cannot-tell", nodes: [], runs: 0 };
  const checks = [...formattersOf(run.proposal), ...plan.checks].filter(
    (other) => other.fix || other === check,
  );
  const suspects = stage.nodes.flatMap(({ id, owns }): Suspect | [] => {
    const record = nodeRun(run, id);
    const changed = changedPaths(record).map((file) => file.path);
    if (record.state !== "done" || changed.length === 0) return [];
    return { id, changed, owned: owns.map((scope) => scope.path) };
  });

  let trials = 0;
  const attempt = async (ids: string[]): Promise<Trial> => {
    if (signal.aborted) return { passed: false, output: "Error: stopped" };
    const nodes = stage.nodes.filter(({ id }) => ids.includes(id));
    const combined = await combine(run, stage, nodes);
    if ("conflict" in combined) return { passed: false, output: "Error: conflict" };
    const site = checkSite(run, "checks", `blame-${++trials}`);
    const fixable = nodes.flatMap(({ id }) => changedPaths(nodeRun(run, id)));
    const request = { ...combined, site, checks, readiness: settings, signal };
    const results = await runChecks(request, fixable);
    const last = results.findLast(({ id }) => id === check.id) ?? results.at(-1);
    const passed = last?.exit === 0 || (last?.id === check.id && failed.id !== check.id);
    return { passed, output: await outputOf(last) };
  };

  return findBlame({
    suspects,
    output: await outputOf(failed),
    passedBefore: passedWithout(run, stage, check.id),
    attempt,
    refersTo: (id, other) => mentions(run, id, suspects.find((s) => s.id === other)?.changed ?? []),
  });
}

async function outputOf(result: CommandResult | undefined): Promise<string> {
  if (!result?.log) return result?.tail ?? "";
  return readFile(path.join(stateHome(), result.log), "utf8").catch(() => result.tail);
}

function passedWithout(run: Run, stage: Stage, check: string): boolean {
  const before = headsBefore(run, stage);
  return [
    { heads: startOf(run).heads, results: run.baseline },
    ...runStages(run).flatMap((earlier) => stageRun(run, earlier).merge ?? []),
  ].some(
    ({ heads, results }) =>
      sameHeads(heads, before) && results?.some(({ id, exit }) => id === check && exit === 0),
  );
}

async function mentions(run: Run, node: string, files: string[]): Promise<boolean> {
  const input = moduleNames(files).join("\n");
  for (const { repo: name, commit, changes } of input ? nodeRun(run, node).work : []) {
    const repo = run.proposal.repos.find((candidate) => candidate.name === name);
    if (!repo || changes.length === 0) continue;
    if (changes.length > SEARCHED_FILES) return true;
    const args = ["grep", "-qwFI", "-f", "-", commit, "--", ...changes.map((file) => file.path)];
    if ((await runGit(args, { ...inStore(repo), input, allow: [1] })).exit === 0) return true;
  }
  return false;
}
