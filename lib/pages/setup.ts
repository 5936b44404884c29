import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { savableFlags, shownAmong } from "../control/defaults";
import { layered, readConfig, withEnvironment } from "../draft/config";
import type { PlanDraft } from "../draft/draft";
import { detectOffers, stillOpen, type Offers } from "../draft/offers";
import { readSource } from "../draft/plan-file";
import { optionsFrom, type Origin, type Ranked } from "../draft/ranking";
import { listFiles } from "../git/repository";
import type { Budget } from "../plan/budget";
import type { Plan } from "../plan/plan";
import type { RunRepo } from "../run/proposal";
import { latestProposal, type Run } from "../run/run";
import { FIELDS, textOf, type SettingKey } from "../settings/fields";
import { policiesOf } from "../settings/policies";
import type { Options } from "../settings/settings";
import type { FieldState, Setup } from "../view/setup";
import { BACKENDS } from "../workers/backends";
import { workerOptions } from "./worker-options";

const ORIGINS: Record<Origin, string> = {
  detected: "Detected",
  config: "From the config",
  open: "Given at start",
  run: "Given to the run",
  choice: "Your choice",
  environment: "Set by the environment",
  flag: "Given to the run",
};

interface Basis extends Pick<Ranked, "options" | "origins"> {
  offers: Partial<Offers>;
  /** With the defaults filled in. Without a plan, there are none. */
  budget?: Budget | null;
}

/** Every field of the table, with the value in force. */
export async function setupOf({ options, origins, offers, budget }: Basis): Promise<Setup> {
  const workers = await workerOptions();
  const found = workers.find(({ takesCommand, installed }) => installed && !takesCommand);
  const worker = options.command ? "command" : found?.kind;
  const values: Options = { worker, ...options, ...policiesOf(options), ...budget };
  const suggested: Options = offers;
  const fields = FIELDS.map(({ key, choices = {} }): [SettingKey, FieldState] => {
    const origin = origins[key];
    const fallback = key === "worker" ? "" : (Object.keys(choices)[0] ?? "");
    const state = {
      text: textOf(values[key]) || fallback,
      origin: origin && ORIGINS[origin],
      chosen: origin === "choice" || origin === "run",
      filledIn: origin === "detected",
      locked: origin === "environment",
      detected: textOf(suggested[key]) || undefined,
    };
    return [key, state];
  });
  return { fields: Object.fromEntries(fields), workers, unsaved: 0 };
}

function fitted(setup: Setup, repoDir: string, plan: Plan, options: Options, own: string[]): Setup {
  const { check, repo, ...fields } = setup.fields;
  const given = (options.repo ?? []).map((pair) => pair.slice(0, pair.indexOf("=")));
  // A folder that points here turns that repository into the current one.
  const current = given.filter((name) => name === plan.currentRepoName);
  const repos = [...new Set([...plan.repos.map((name) => path.basename(name)), ...current])].map(
    (name) => ({ name, sibling: path.join(path.dirname(repoDir), name) }),
  );
  const hint = options.check
    ? `They replace the plan's: ${own.join("; ")}`
    : "These are the plan's. Yours would replace them.";
  const checks =
    own.length > 0
      ? { hint, empty: own.join("\n") }
      : { hint: "They verify each merged wave.", empty: "None" };
  return {
    ...setup,
    fields: {
      ...fields,
      check: check && { ...check, ...checks },
      ...(repos.length > 0 && { repo }),
    },
    repos,
    needsCommand: plan.nodes.some(({ worker }) => worker && !BACKENDS[worker].install),
  };
}

function countUnsaved(chosen: Options, config: Options): number {
  const saved = layered({}, config);
  return Object.entries(chosen).filter(([key, value]) =>
    key === "repo"
      ? chosen.repo?.some((pair) => !saved.repo?.includes(pair))
      : !isDeepStrictEqual(saved[key as SettingKey], value),
  ).length;
}

export async function planSetup(repoDir: string, draft: PlanDraft): Promise<Setup | null> {
  const { reading, ranked, offers, budget, ownChecks, needs } = draft;
  if (!reading.plan || reading.plan.viewOnly) return null;
  const setup = await setupOf({ ...ranked, offers, budget });
  const chosen = shownAmong(optionsFrom(ranked, "detected", "open", "run", "choice"));
  const config = await readConfig(repoDir);
  return {
    ...fitted(setup, repoDir, reading.plan, ranked.options, ownChecks),
    needs: needs?.key,
    isFirst: Object.keys(config).length === 0,
    unsaved: countUnsaved(chosen, config),
  };
}

/** For a run that awaits approval, of its plan or of an amendment. */
export async function runSetup(run: Run): Promise<Setup> {
  const { config, flags, plan, budget, repos, source, settings } = latestProposal(run);
  const options = { worker: settings.worker.kind, ...layered(config, flags) };
  const keysOf = (layer: Options, origin: Origin) => Object.keys(layer).map((key) => [key, origin]);
  const imposed = Object.entries(withEnvironment({})).filter(
    ([key, value]) => flags[key as SettingKey] === value,
  );
  const origins = Object.fromEntries([
    ...keysOf(config, "config"),
    ...keysOf(flags, "choice"),
    ...keysOf(Object.fromEntries(imposed), "environment"),
  ]) as Ranked["origins"];
  const offers = await openOffers(repos[0], options, plan.checks.length > 0);
  const own = readSource(source, {}).plan?.checks.map(({ command }) => command) ?? [];
  const setup = fitted(
    await setupOf({ options, origins, offers, budget }),
    repos[0].dir,
    plan,
    options,
    own,
  );
  if (run.approved) delete setup.fields.repo;
  const saved = await readConfig(repos[0].dir).catch(() => config);
  const isFirst = Object.keys(saved).length === 0;
  const isAllThatChanges = run.approved && source.text === run.proposal.source.text;
  return { ...setup, isFirst, isAllThatChanges, unsaved: countUnsaved(savableFlags(flags), saved) };
}

export async function openOffers(
  repo: RunRepo,
  options: Options,
  hasChecks: boolean,
): Promise<Offers> {
  const files = await listFiles(repo, repo.base);
  return stillOpen(await detectOffers(repo, new Set(files)), options, hasChecks);
}
