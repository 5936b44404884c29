import { isDeepStrictEqual } from "node:util";
import { draftOf, surroundingsOf } from "../draft/draft";
import { inTurn } from "../draft/in-turn";
import type { Plan } from "../plan/plan";
import { isExplained, UserError } from "../plan/user-error";
import { wavesOf } from "../plan/waves";
import { sameValue } from "../run/amendment";
import { latestProposal, type Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { FIELDS, parseTyped, type SettingKey, type Typed } from "../settings/fields";
import type { Options } from "../settings/settings";
import { readChoices, writeChoices } from "../store/choices";
import { loadRun } from "../store/runs";
import type { Step } from "../view/setup";
import { amendRun } from "./amend";
import { admitPlanPath } from "./plans";
import type { PlanAddress } from "./review";

/** An emptied field overrules the config, and is no choice at all where that says nothing. */
export function changesOf(typed: Typed, below: Options): Options {
  const { changes, invalid } = parseTyped(typed);
  const field = FIELDS.find(({ key }) => invalid.includes(key));
  if (field) throw new UserError(`${field.label} cannot be "${typed[field.key]}".`);
  const entries = Object.entries(changes).map(([key, value]) => {
    const isEmpty = value === "" || sameValue(value, []);
    return [key, isEmpty && (!(key in below) || key === "repo") ? undefined : value];
  });
  return Object.fromEntries(entries) as Options;
}

function sameWaves(a: Plan, b: Plan): boolean {
  return sameValue(wavesOf(a), wavesOf(b));
}

/** Keeps what was typed into a plan's review. A step's ends are the proposal's hashes. */
export function chooseForPlan({ repoDir, file }: PlanAddress, typed: Typed): Promise<Step | null> {
  return inTurn(async () => {
    const real = await admitPlanPath(repoDir, file);
    const here = await surroundingsOf(repoDir);
    const { proposal: before, detected } = await draftOf(here, real);
    const changes = changesOf(typed, { ...detected, ...here.config, ...here.open });
    await writeChoices(repoDir, real, changes);

    const choices = await readChoices(repoDir);
    const { proposal, waiting, ranked } = await draftOf({ ...here, choices }, real);
    if (waiting) {
      // So that approving it anywhere gets the same. A choice that it refuses stays with the plan.
      const unset = Object.keys(latestProposal(waiting).flags).map((key) => [key, undefined]);
      const flags = { ...Object.fromEntries(unset), ...ranked.flags };
      await changeFlags(waiting, flags).catch((error: unknown) => {
        if (!isExplained(error)) throw error;
      });
    }
    const carriesOver = before && proposal && sameWaves(before.plan, proposal.plan);
    return carriesOver ? { from: before.hash, to: proposal.hash } : null;
  });
}

/** Amends a run that awaits approval. A step's ends are its revisions. */
export function chooseForRun(id: string, typed: Typed): Promise<Step | null> {
  return inTurn(async () => {
    const run = await loadRun(id);
    if (schedule(run).state !== "awaiting-approval") {
      throw new UserError("The run no longer awaits approval. Amend it to change a setting.");
    }
    const { config, plan, repos, source } = latestProposal(run);
    const changes = changesOf(typed, config);
    const amended = await changeFlags(run, changes);
    if (!run.approved) await writeChoices(repos[0].dir, source.file, changes);
    const step = { from: String(run.revision), to: String(amended.revision) };
    return sameWaves(plan, latestProposal(amended).plan) ? step : null;
  });
}

async function changeFlags(run: Run, changes: Options): Promise<Run> {
  const { flags: before, source } = latestProposal(run);
  const keys = Object.keys(changes) as SettingKey[];
  const without = keys.filter((key) => !isDeepStrictEqual(before[key], changes[key]));
  if (without.length === 0) return run;
  // Naming the base or a folder again would move the run's bases.
  const flags: Options = Object.fromEntries(without.map((key) => [key, changes[key]]));
  if (without.includes("repo")) flags.repo ??= [];
  if (flags.command !== undefined) flags.worker ??= changes.worker ?? before.worker;
  return amendRun(
    run.id,
    { text: source.text, flags, without, rerun: run.amendment?.rerun },
    { by: "dashboard", revision: run.revision },
  );
}
