import { createHash } from "node:crypto";
import path from "node:path";
import { findPlans, listRepositories, type PlanListing } from "../control/plans";
import { readPlanFile } from "../draft/plan-file";
import type { Summary } from "../run/summary";
import { listRuns } from "../store/runs";
import { formatName, sizeOf, validityOf } from "../view/review";
import { needsPerson } from "../view/situation";
import type { Mark } from "../view/states";
import { notableScouts, type ScoutRow } from "./scout-list";

export interface PlanRow {
  file: string;
  title: string;
  caption: string;
  validity: Mark;
}

export interface HomePage {
  needsMe: Summary[];
  running: Summary[];
  finished: Summary[];
  scouts: ScoutRow[];
  repos: { dir: string; name: string; plans: PlanRow[] }[];
  problems: string[];
  stamp: string;
  now: number;
}

const rows = new Map<string, { stamp: string; row: PlanRow }>();

async function survey() {
  const [list, dirs, scouts] = await Promise.all([listRuns(), listRepositories(), notableScouts()]);
  const problems = [...list.problems];
  const plansOf = (dir: string): Promise<PlanListing[]> =>
    findPlans(dir).catch((error: Error) => {
      problems.push(`The plans in ${dir} cannot be listed. ${error.message}`);
      return [];
    });
  const repos = await Promise.all(dirs.map(async (dir) => ({ dir, plans: await plansOf(dir) })));
  // The minute is part of it, because rows say how long ago a run last changed.
  const stamp = createHash("sha256")
    .update(JSON.stringify([list, repos, scouts, Math.floor(Date.now() / 60_000)]))
    .digest("hex");
  return { runs: list.runs, repos, scouts, problems, stamp };
}

/** Changes whenever the home page would. */
export async function homeStamp(): Promise<string> {
  return (await survey()).stamp;
}

export async function homePage(): Promise<HomePage> {
  const { runs, repos, scouts, problems, stamp } = await survey();
  const latestFirst = runs.toSorted((a, b) => b.updatedAt - a.updatedAt);
  return {
    needsMe: latestFirst.filter(({ state }) => needsPerson(state)),
    running: runs.filter(({ state }) => state === "running"),
    finished: latestFirst.filter(({ state }) => state !== "running" && !needsPerson(state)),
    scouts,
    repos: repos.map(({ dir, plans }) => ({
      dir,
      name: path.basename(dir),
      plans: plans.map((plan) => planRow(dir, plan)),
    })),
    problems,
    stamp,
    now: Date.now(),
  };
}

/** Reads a plan again only when its file has changed. */
function planRow(repoDir: string, { file, stamp }: PlanListing): PlanRow {
  const full = path.resolve(repoDir, file);
  const known = rows.get(full);
  if (known?.stamp === stamp) return known.row;
  const { plan, findings } = readPlanFile(full, { currentRepo: path.basename(repoDir) }).reading;
  const row = {
    file,
    title: plan?.title || path.basename(file),
    caption: plan ? `${formatName(plan)} · ${sizeOf(plan)}` : "Unreadable",
    validity: validityOf(findings),
  };
  rows.set(full, { stamp, row });
  return row;
}
