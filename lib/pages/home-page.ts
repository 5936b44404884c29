import path from "node:path";
import { followRequestsSoon } from "../control/follow-requests";
import { listRepositories } from "../control/plans";
import { surroundingsOf } from "../draft/draft";
import { isExplained } from "../plan/user-error";
import type { Question } from "../run/questions";
import type { Summary } from "../run/summary";
import { listRuns } from "../store/runs";
import { hashOf } from "../text/hash";
import { needsPerson } from "../view/situation";
import { findPlans, type PlanListing } from "./find-plans";
import { choicesStamp } from "./plan-page";
import { bareRows, planRows, type PlanRow } from "./plan-rows";
import { notableScouts, type ScoutRow } from "./scout-list";

export interface HomePage {
  questions: (Question & { run: string; title: string })[];
  needsMe: Summary[];
  running: Summary[];
  inReview: Summary[];
  finished: Summary[];
  scouts: ScoutRow[];
  repos: { dir: string; name: string; plans: PlanRow[] }[];
  problems: string[];
  stamp: string;
  now: number;
}

async function survey() {
  const [list, dirs, scouts] = await Promise.all([listRuns(), listRepositories(), notableScouts()]);
  for (const { id, inReview } of list.runs) if (inReview) followRequestsSoon(id);
  const problems = [...list.problems];
  const plansOf = (dir: string): Promise<PlanListing[]> =>
    findPlans(dir).catch((error: Error) => {
      problems.push(`The plans in ${dir} cannot be listed. ${error.message}`);
      return [];
    });
  const repos = await Promise.all(
    dirs.map(async (dir) => ({ dir, plans: await plansOf(dir), choices: await choicesStamp(dir) })),
  );
  // The minute is part of it, because rows say how long ago a run last changed.
  const stamp = hashOf(JSON.stringify([list, repos, scouts, Math.floor(Date.now() / 60_000)]));
  return { runs: list.runs, repos, scouts, problems, stamp };
}

/** Changes whenever the home page would. */
export async function homeStamp(): Promise<string> {
  return (await survey()).stamp;
}

export async function homePage(): Promise<HomePage> {
  const { runs, repos, scouts, problems, stamp } = await survey();
  const rowsOf = async (dir: string, plans: PlanListing[]): Promise<PlanRow[]> => {
    try {
      return await planRows(await surroundingsOf(dir), plans);
    } catch (error) {
      if (!isExplained(error)) throw error;
      problems.push(error.message);
      return bareRows(dir, plans);
    }
  };
  const listed = await Promise.all(
    repos.map(async ({ dir, plans }) => ({
      dir,
      name: path.basename(dir),
      plans: await rowsOf(dir, plans),
    })),
  );
  const latestFirst = runs.toSorted((a, b) => b.updatedAt - a.updatedAt);
  return {
    questions: runs.flatMap(({ id, title, questions = [] }) =>
      questions.map((question) => ({ ...question, run: id, title })),
    ),
    needsMe: latestFirst.filter(({ state, inReview }) => needsPerson(state) && !inReview),
    inReview: latestFirst.filter(({ inReview }) => inReview),
    running: runs.filter(({ state }) => state === "running"),
    finished: latestFirst.filter(
      ({ state, inReview }) => state !== "running" && !needsPerson(state) && !inReview,
    ),
    scouts,
    repos: listed,
    problems,
    stamp,
    now: Date.now(),
  };
}
