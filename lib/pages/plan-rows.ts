import path from "node:path";
import pLimit from "p-limit";
import { FINISHED } from "../control/start";
import { draftOf, runOfPlan, settingsOf, type Surroundings } from "../draft/draft";
import { phaseFolder, readPlanFile } from "../draft/plan-file";
import { resolveRepos } from "../draft/repos";
import type { Reading } from "../formats/read-plan";
import { emptyPlan } from "../formats/reading";
import type { Plan } from "../plan/plan";
import type { RunState } from "../run/scheduler";
import type { Options } from "../settings/settings";
import { formatName, sizeOf, validityOf } from "../view/review";
import type { Mark } from "../view/states";
import type { PlanListing } from "./find-plans";

export interface PlanRow {
  file: string;
  title: string;
  caption: string;
  validity: Mark;
  /** The state of its run, if it has one. */
  run?: RunState;
  /** Its run is over, or the file itself says that it is complete. */
  finished: boolean;
  /** Of a task list. */
  progress?: { done: number; all: number };
}

type Places = Pick<Plan, "repos" | "currentRepoName" | "target">;

/** Of two pages that are drawn at once, the second finds what the first has drafted. */
const oneAtATime = pLimit(1);
const drafted = new Map<string, { stamp: string; places: Places; row: PlanRow }>();

/** The commits that a plan would start from, or why it has none. */
function basesOf(
  { repo, lookups }: Surroundings,
  places: Places,
  options: Options,
): Promise<string> {
  return lookups(["bases", places, options.repo, options.base], () =>
    resolveRepos(repo, { ...emptyPlan("impl"), ...places }, options).then(
      (repos) => repos.map(({ base }) => base).join(),
      (error: Error) => error.message,
    ),
  );
}

/** Drafts a plan again only when its file, its settings or a base have changed. */
export function planRows(here: Surroundings, plans: PlanListing[]): Promise<PlanRow[]> {
  return oneAtATime(() => rowsOf(here, plans));
}

async function rowsOf(here: Surroundings, plans: PlanListing[]): Promise<PlanRow[]> {
  const rows: PlanRow[] = [];
  for (const { file, stamp } of plans) {
    const full = path.resolve(here.repo.dir, file);
    const { options } = (await settingsOf(here, full)).ranked;
    const filledIn = here.filledIn.get(phaseFolder(full) ?? full);
    const stampWith = async (places: Places): Promise<string> =>
      JSON.stringify([stamp, options, filledIn, await basesOf(here, places, options)]);
    let known = drafted.get(full);
    if (!known || known.stamp !== (await stampWith(known.places))) {
      const { reading } = await draftOf(here, full);
      const { repos = [], currentRepoName, target } = reading.plan ?? {};
      const places = { repos, currentRepoName, target };
      known = { stamp: await stampWith(places), places, row: rowOf(file, reading) };
      drafted.set(full, known);
    }
    const { row } = known;
    const run = runOfPlan(here.runs, full)?.state;
    const isOver = run && FINISHED.includes(run);
    // A list says for itself whether a run has left anything to do.
    if (isOver && row.progress && !row.finished) rows.push(row);
    else rows.push({ ...row, run, finished: isOver ?? row.finished });
  }
  return rows;
}

/** For a repository whose config cannot be read. */
export function bareRows(repoDir: string, plans: PlanListing[]): PlanRow[] {
  const context = { currentRepo: path.basename(repoDir) };
  return plans.map(({ file }) =>
    rowOf(file, readPlanFile(path.resolve(repoDir, file), context).reading),
  );
}

function rowOf(file: string, { plan, findings }: Reading): PlanRow {
  const tasks = plan?.format === "impl" ? undefined : plan?.taskList?.tasks;
  const progress = tasks && { done: tasks.filter(({ done }) => done).length, all: tasks.length };
  return {
    progress,
    file,
    title: plan?.title || path.basename(file),
    caption: plan ? `${formatName(plan)} · ${sizeOf(plan)}` : "Unreadable",
    validity: validityOf(findings),
    finished: progress
      ? progress.done === progress.all
      : plan?.dossier.history?.state === "COMPLETE",
  };
}
