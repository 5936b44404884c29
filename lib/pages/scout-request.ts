import { admitPlanPath, listRepositories } from "../control/plans";
import { ceilingsIn } from "../draft/budget";
import { layered, parseOptions } from "../draft/config";
import type { Budget } from "../plan/budget";
import { UserError } from "../plan/user-error";
import type { WorkerChoice } from "../plan/worker-choice";
import { latestProposal } from "../run/run";
import type { Scout } from "../scout/record";
import { listScouts, loadScout } from "../scout/scouts";
import { prepareScout, startScout, type Preparation, type ScoutRequest } from "../control/scout";
import type { Options } from "../settings/settings";
import { loadRun } from "../store/runs";
import { BACKENDS } from "../workers/backends";

/** What the scout is asked about: a repository, a plan in it, or a run's copy of one. */
export type ScoutSubject =
  | { kind: "new"; repoDir: string; again?: string }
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
  critic: boolean;
  budget: Partial<Budget>;
  shown: WorkerChoice;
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

export async function scoutTerms(subject: ScoutSubject): Promise<ScoutTerms> {
  const { repoDir, flags } = await resolve(subject);
  return scoutTermsOf(await prepareScout(repoDir, flags));
}

export async function askScout(subject: ScoutSubject, asked: Asked): Promise<Scout> {
  const { request, critic, budget, shown } = asked;
  const { repoDir, revise, flags: inherited } = await resolve(subject);
  const flags = layered(inherited, ceilingsIn(parseOptions(budget, "The budget")));
  return startScout(repoDir, { request, critic, shown, revise, flags, by: "dashboard" });
}

async function resolve(
  subject: ScoutSubject,
): Promise<{ repoDir: string } & Pick<ScoutRequest, "revise" | "flags">> {
  if (subject.kind === "run") {
    const { id, revision } = subject;
    const run = await loadRun(id);
    if (run.revision !== revision) {
      throw new UserError("The run has moved on since you looked. Review it again.");
    }
    const { source, repos, flags } = latestProposal(run);
    const revise = { ...source, run: { id, revision } };
    return { repoDir: repos[0].dir, revise, flags: { ...inherited(flags), base: repos[0].base } };
  }
  const { repoDir } = subject;
  if (subject.kind === "file") {
    const revise = await admitPlanPath(repoDir, subject.file);
    const author = (await listScouts()).find(({ file }) => file === revise);
    return { repoDir, revise, flags: inherited(author?.flags) };
  }
  if (!(await listRepositories()).includes(repoDir)) {
    throw new UserError('That repository is not open. Run "wavegate" in it.');
  }
  return { repoDir, flags: subject.again ? inherited((await loadScout(subject.again)).flags) : {} };
}

/** A request that follows on from another keeps its flags, except those that the page does not show. */
function inherited({ install, setup, copy, ...flags }: Options = {}): Options {
  return flags;
}
