import { admitPlanPath, admitRepository } from "../control/plans";
import { ceilingsIn } from "../draft/budget";
import { layered, parseOptions } from "../draft/config";
import { dashboardFlags, settingsOf, surroundingsOf } from "../draft/draft";
import { stated } from "../formats/reading";
import type { Budget } from "../plan/budget";
import { isExplained, UserError } from "../plan/user-error";
import type { WorkerChoice } from "../plan/worker-choice";
import { latestProposal } from "../run/run";
import type { Revised, Scout } from "../scout/record";
import { listScouts, loadScout } from "../scout/scouts";
import { prepareScout, startScout, type Preparation, type ScoutRequest } from "../control/scout";
import { issueNamed } from "../git/issues";
import type { Options } from "../settings/settings";
import { loadRun } from "../store/runs";
import { parseTyped, type TypedWorker, type WorkerOption } from "../view/setup";
import { BACKENDS } from "../workers/backends";
import { workerOptions } from "./worker-options";

/** What the scout is asked about: a repository, a plan in it, or a run's copy of one. */
export type ScoutSubject =
  | { kind: "new"; repoDir: string; again?: string; from?: string }
  | { kind: "file"; repoDir: string; file: string }
  | { kind: "run"; id: string; revision: number };

/** What a person approves by asking. */
export interface ScoutTerms {
  worker: WorkerChoice;
  /** What it runs, if the user names that. */
  command?: string;
  workerLabel: string;
  model?: string;
  base: string;
  branch: string | null;
  sandboxed: boolean;
  budget: Scout["budget"];
}

export interface Asked {
  request: string;
  /** For a new plan: a file of the repository, or an issue. */
  from?: string;
  critic: boolean;
  budget: Partial<Budget>;
  shown: WorkerChoice;
  /** Takes the place of the worker that was shown. */
  chosen?: TypedWorker;
}

export interface ScoutForm {
  terms: ScoutTerms;
  workers: WorkerOption[];
  /** False while the person must choose one. The terms' worker then means nothing. */
  hasWorker: boolean;
  /** The request that is being asked again, or that last failed to revise this plan. */
  earlier?: Pick<Scout, "request" | "critic">;
}

export function scoutTermsOf({ settings, repo, budget }: Preparation): ScoutTerms {
  return {
    worker: settings.worker,
    command: BACKENDS[settings.worker.kind].install ? undefined : settings.worker.command,
    workerLabel: settings.workerLabel || BACKENDS[settings.worker.kind].label,
    model: settings.model,
    base: repo.base,
    branch: repo.baseBranch,
    sandboxed: settings.sandbox.level === "confined",
    budget,
  };
}

export async function scoutForm(subject: ScoutSubject): Promise<ScoutForm> {
  const { repoDir, flags, earlier } = await resolve(subject);
  const prepared = await prepareScout(repoDir, flags).catch((error: unknown) => {
    if (!isExplained(error)) throw error;
  });
  // Any other obstacle than the worker shows again here.
  const rest = prepared ?? (await prepareScout(repoDir, layered(flags, { command: "true" })));
  return {
    terms: scoutTermsOf(rest),
    workers: await workerOptions(),
    hasWorker: prepared !== undefined,
    earlier: earlier && { request: earlier.request, critic: earlier.critic },
  };
}

export async function askScout(subject: ScoutSubject, asked: Asked): Promise<Scout> {
  const { request, critic, budget, chosen } = asked;
  const { repoDir, revise, flags: inherited } = await resolve(subject);
  const { changes, invalid } = parseTyped(chosen ?? {});
  if (invalid.length > 0) throw new UserError(`The scout's ${invalid.join(" and ")} is not valid.`);
  const ceilings = ceilingsIn(parseOptions(budget, "The budget"));
  const flags = layered(inherited, { ...changes, ...ceilings });
  const shown = chosen ? undefined : asked.shown;
  const named = subject.kind === "new" ? asked.from?.trim() : undefined;
  const from = named && (issueNamed(named) ? named : await admitPlanPath(repoDir, named));
  return startScout(repoDir, { request, from, critic, shown, revise, flags, by: "dashboard" });
}

async function resolve(
  subject: ScoutSubject,
): Promise<{ repoDir: string } & Pick<ScoutRequest, "revise" | "flags"> & { earlier?: Scout }> {
  if (subject.kind === "run") {
    const { id, revision } = subject;
    const run = await loadRun(id);
    if (run.revision !== revision) {
      throw new UserError("The run has moved on since you looked. Review it again.");
    }
    const { source, repos, flags } = latestProposal(run);
    const revise = { ...source, run: { id, revision } };
    const earlier = await unsentRevision((revises) => revises.run?.id === id);
    const own = { ...inherited(earlier?.flags ?? flags), base: repos[0].base };
    return { repoDir: repos[0].dir, revise, flags: own, earlier };
  }
  const { repoDir } = subject;
  if (subject.kind === "file") {
    const revise = await admitPlanPath(repoDir, subject.file);
    const author = (await listScouts()).find(({ file }) => file === revise);
    const earlier = await unsentRevision(({ file, run }) => file === revise && !run);
    // The worker that was chosen in the review can scout as well.
    const { ranked } = await settingsOf(await surroundingsOf(repoDir), revise);
    const { worker, command, model } = ranked.flags;
    const usual = layered(await dashboardFlags(repoDir), stated({ worker, command, model }));
    const flags = inherited(layered(usual, (earlier ?? author)?.flags ?? {}));
    return { repoDir, revise, flags, earlier };
  }
  await admitRepository(repoDir);
  const earlier = subject.again ? await loadScout(subject.again) : undefined;
  const flags = inherited(layered(await dashboardFlags(repoDir), earlier?.flags ?? {}));
  return { repoDir, flags, earlier };
}

/** The last request to revise a plan, if it came to nothing. */
async function unsentRevision(isOfPlan: (revises: Revised) => boolean): Promise<Scout | undefined> {
  const last = (await listScouts()).find(({ revises }) => revises && isOfPlan(revises));
  return last && !["running", "planned"].includes(last.state) ? last : undefined;
}

/** A request that follows on from another keeps its flags, except those that the page does not show. */
function inherited({ install, setup, copy, ...flags }: Options = {}): Options {
  return flags;
}
