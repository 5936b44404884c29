import { stat } from "node:fs/promises";
import path from "node:path";
import { admitPlanPath } from "../control/plans";
import { showPlanFile, type PlanAddress } from "../control/review";
import { FINISHED } from "../control/start";
import { CONFIG_FILE } from "../draft/config";
import { dashboardFlags } from "../draft/draft";
import { latestProposal } from "../run/run";
import type { RunState } from "../run/scheduler";
import { readChoices } from "../store/choices";
import { listRuns } from "../store/runs";
import { hashOf } from "../text/hash";
import type { Review } from "../view/review";
import type { Setup } from "../view/setup";
import { stampOfPlan } from "./find-plans";
import { draftBesideOthers } from "./other-runs";
import { reviewDraft } from "./reviews";
import { planSetup } from "./setup";

export interface PlanPage {
  address: PlanAddress;
  review: Review;
  setup: Setup | null;
  /** The run that Approve and Reject decide on. `differs` if it holds another text. */
  waiting: { id: string; differs: boolean } | null;
  /** The run that this plan already has. */
  begun: { id: string; state: RunState; finished: boolean } | null;
  stamps: { file: string; choices: string };
}

function stampOf(file: string): Promise<string> {
  return stat(file).then(
    ({ size, mtimeMs }) => `${size}:${mtimeMs}`,
    () => "gone",
  );
}

/** Changes whenever the file does. */
export function planStamp(repoDir: string, file: string): Promise<string> {
  return admitPlanPath(repoDir, file)
    .then(stampOfPlan)
    .catch(() => "gone");
}

/** Changes with the config, the choices and the runs' states, in any tab or terminal. */
export async function choicesStamp(repoDir: string): Promise<string> {
  const [config, choices, open, { runs }] = await Promise.all([
    stampOf(path.join(repoDir, CONFIG_FILE)),
    readChoices(repoDir),
    dashboardFlags(repoDir),
    listRuns(),
  ]);
  const states = runs
    .filter((run) => run.repoDir === repoDir)
    .map(({ id, state, updatedAt }) => [id, state, state === "awaiting-approval" && updatedAt]);
  return hashOf(JSON.stringify([config, choices, open, states]));
}

export async function planPage(repoDir: string, file: string): Promise<PlanPage> {
  const address = { repoDir, file };
  const stamps = { file: await planStamp(repoDir, file), choices: await choicesStamp(repoDir) };
  const draft = await showPlanFile(address);
  const { waiting, begun, proposal, source } = draft;
  return {
    address,
    review: await reviewDraft(
      repoDir,
      await draftBesideOthers(repoDir, draft),
      proposal !== null && !begun,
    ),
    setup: await planSetup(repoDir, draft),
    waiting: waiting && {
      id: waiting.id,
      differs: latestProposal(waiting).source.text !== source.text,
    },
    begun: begun && { id: begun.id, state: begun.state, finished: FINISHED.includes(begun.state) },
    stamps,
  };
}
