import { existsSync, realpathSync } from "node:fs";
import type { Reading } from "../formats/reading";
import type { Repo } from "../git/repository";
import { identify } from "../process/identity";
import { latestProposal, type Run } from "../run/run";
import type { Summary } from "../run/summary";
import type { Options } from "../settings/settings";
import { readChoices, readDashboardFlags, readFilledIn, type Choice } from "../store/choices";
import { storeFile } from "../store/database";
import { listRuns, loadRun } from "../store/runs";
import { ceilingsIn } from "./budget";
import { readConfig, withEnvironment } from "./config";
import { fillsInDetected } from "./detected";
import { newLookups, type Lookups } from "./lookups";
import { phaseFolder, readPlanFile, readSource } from "./plan-file";
import { draftProposal, type Draft } from "./proposal";
import { overDetected, rank, type Ranked } from "./ranking";
import { currentRepoName, requireRepository } from "./repos";

/** What the drafts of one repository share, as it is now. */
export interface Surroundings {
  repo: Repo;
  config: Options;
  open: Options;
  choices: Choice[];
  /** The detected values that each plan's review has shown. None once there is a config. */
  filledIn: Map<string, Options>;
  /** Newest first. */
  runs: Summary[];
  lookups: Lookups;
}

export async function surroundingsOf(cwd: string): Promise<Surroundings> {
  const repo = await requireRepository(cwd);
  const here = { repo, config: await readConfig(repo.dir), lookups: newLookups() };
  // Reading would create the store, and a dry run leaves nothing behind.
  if (!existsSync(storeFile()))
    return { ...here, open: {}, choices: [], filledIn: new Map(), runs: [] };
  const [open, choices, filledIn, { runs }] = await Promise.all([
    dashboardFlags(repo.dir),
    readChoices(repo.dir),
    fillsInDetected(repo.dir) ? readFilledIn(repo.dir) : new Map<string, Options>(),
    listRuns(),
  ]);
  const own = runs.filter(({ gitDir }) => gitDir === repo.gitDir);
  return { ...here, open, choices, filledIn, runs: own };
}

/** The flags that `open` gave this process. In any but the dashboard there are none. */
export function dashboardFlags(repoDir: string): Promise<Options> {
  return readDashboardFlags(repoDir, identify(process.pid));
}

/** A plan's run is its newest that was not rejected. */
export function runOfPlan(runs: Summary[], file: string): Summary | undefined {
  return runs.find(({ planFile, state }) => planFile === file && state !== "rejected");
}

export interface Asked {
  flags?: Options;
  /** Takes nothing from a run that awaits approval. */
  fresh?: boolean;
  /** In place of the file's. */
  text?: string;
  /** In place of what the plan's review last filled in. */
  detected?: Options;
}

export interface PlanDraft extends Draft {
  ranked: Ranked;
  /** What is filled in for this plan, whether or not a choice overrules it. */
  detected: Options;
  /** The plan's run, if it has never been approved. Deciding on the plan decides on that run. */
  waiting: Run | null;
  /** The plan's run otherwise. Another must be asked for by name. */
  begun: Summary | null;
}

export async function settingsOf(
  { config, open, choices, runs }: Surroundings,
  file: string,
  { flags = {}, fresh }: Asked = {},
): Promise<Omit<PlanDraft, keyof Draft | "detected">> {
  const latest = fresh ? undefined : runOfPlan(runs, file);
  const run = latest?.state === "awaiting-approval" ? await loadRun(latest.id) : null;
  const waiting = run && !run.approved ? run : null;
  const ranked = rank({
    config,
    open,
    choices: choices.filter(({ plan }) => plan === file),
    waiting: waiting ? { flags: latestProposal(waiting).flags, at: waiting.updatedAt } : undefined,
    environment: withEnvironment({}),
    flags,
  });
  return { ranked, waiting, begun: waiting ? null : (latest ?? null) };
}

/** What running a plan would mean: the one answer that every page and command gives. */
export async function draftOf(
  here: Surroundings,
  name: string,
  asked: Asked = {},
): Promise<PlanDraft> {
  const { repo, config, lookups } = here;
  const file = existsSync(name) ? (phaseFolder(name) ?? realpathSync(name)) : name;
  const settings = await settingsOf(here, file, asked);
  const { options } = settings.ranked;
  const context = {
    budget: ceilingsIn(options),
    currentRepo: currentRepoName(repo, options),
    repoDir: repo.dir,
  };
  const unsaved = asked.text === undefined ? null : { file, text: asked.text };
  const read = unsaved
    ? { source: unsaved, reading: readSource(unsaved, context) }
    : readPlanFile(file, context);
  // A run that waits was made with its own settings, and every way to approve it gets those.
  const detected = settings.waiting ? {} : detectedFor(here, read.source.file, read.reading, asked);
  const ranked = overDetected(settings.ranked, detected);
  const draft = await draftProposal({ repo, ...read, config, flags: ranked.flags, lookups });
  return { ...draft, ...settings, ranked, detected };
}

function detectedFor(
  { open, filledIn }: Surroundings,
  file: string,
  { plan }: Reading,
  asked: Asked,
): Options {
  const detected = { ...(asked.detected ?? filledIn.get(file)) };
  if (plan?.checks.length) delete detected.check;
  // A set-up may well be what installs.
  if (open.setup || asked.flags?.setup) delete detected.install;
  return detected;
}
