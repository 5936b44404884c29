import { setTimeout as sleep } from "node:timers/promises";
import { findRepository } from "../git/repository";
import { UserError } from "../plan/user-error";
import { isAlive } from "../process/identity";
import type { Entry, RunEvent } from "../run/events";
import { liveQuestions } from "../run/questions";
import type { Run } from "../run/run";
import { schedule } from "../run/scheduler";
import type { Summary } from "../run/summary";
import { recoverLanding } from "./landing-journal";
import { listRuns as listStoredRuns, type RunList } from "./run-list";
import { append, readEntries, readRun } from "./run-log";

const POLL_MS = 40;

/** The event that a process would have written, had it not died. */
function interruptionOf(run: Run): RunEvent | null {
  if (run.landing && !isAlive(run.landing)) {
    return { type: "landing.refused", reason: "Landing was interrupted. Land again.", results: [] };
  }
  if (schedule(run).state !== "running" || (run.runner && isAlive(run.runner))) return null;
  const reason = "The runner ended unexpectedly. Finished work is kept; resume to go on.";
  return { type: "run.halted", state: "interrupted", reason };
}

/** A run as it truly stands: one whose runner has died is interrupted, not running. */
export async function findRun(id: string): Promise<Run | null> {
  const run = await readRun(id);
  if (!run || !interruptionOf(run)) return run;
  // A failure here is the next landing's to report: it tries again first.
  if (run.landing && !(await recoverLanding(run).catch(() => true))) return run;
  return append(id, (latest) => {
    if (latest.landing?.pid !== run.landing?.pid) return null;
    const event = interruptionOf(latest);
    return event && { by: "runner", event };
  });
}

export async function loadRun(id: string): Promise<Run> {
  const run = await findRun(id);
  if (!run) throw new UserError(`There is no run named ${id}. "wavegate status" lists them.`);
  return run;
}

export function loadHistory(id: string): Promise<Entry[]> {
  return readEntries(id);
}

export async function listRuns(): Promise<RunList> {
  const list = await listStoredRuns();
  const dead = list.runs.filter(
    ({ state, runner }) => state === "running" && !(runner && isAlive(runner)),
  );
  if (dead.length === 0) return list;
  for (const { id } of dead) await findRun(id);
  return listStoredRuns();
}

/** The runs of the repository around `cwd`, or all of them outside any repository. */
export async function listRunsHere(cwd: string): Promise<RunList> {
  const [list, repo] = await Promise.all([listRuns(), findRepository(cwd)]);
  const isHere = ({ gitDir }: Summary): boolean => !repo || gitDir === repo.gitDir;
  return { ...list, runs: list.runs.filter(isHere) };
}

/** Yields the run now, and again whenever it has changed, until `signal` aborts. */
export async function* watchRun(id: string, signal?: AbortSignal): AsyncGenerator<Run> {
  let seen = 0;
  while (!signal?.aborted) {
    const run = await loadRun(id);
    if (run.seq !== seen) yield run;
    seen = run.seq;
    await sleep(POLL_MS);
  }
}

/** Resolves when the run next needs a person: at rest, or with a worker that asks. */
export async function untilAtRest(id: string, onChange?: (run: Run) => void): Promise<Run> {
  for await (const run of watchRun(id)) {
    onChange?.(run);
    if (schedule(run).state !== "running" || liveQuestions(run).length > 0) return run;
  }
  return loadRun(id);
}
