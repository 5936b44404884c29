import {
  candidatesOf,
  deviationsOf,
  previewAmendment,
  type AmendmentPreview,
  type Deviation,
} from "../control/edit-amendment";
import { admitPlanPath } from "../control/plans";
import { textsOf, type Undoable } from "../control/undo";
import { readPlanFile } from "../draft/plan-file";
import { sameValue } from "../run/amendment";
import { allowedDecisions } from "../run/decisions";
import { latestProposal, type Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { describeReopened, runsAgain } from "../run/withdrawn";
import { listScouts } from "../scout/scouts";
import { reversible, savesOf } from "../store/saves";
import { hashOf } from "../text/hash";
import { patchBetween } from "../text/patch";
import { READS_WHAT_CHANGES } from "../view/amendment";
import { budgetChanges } from "../view/budget-fields";
import { settingChanges } from "../view/setting-changes";

const DAY_MS = 24 * 60 * 60_000;

/** How the plan under review differs from the revision before it. */
export interface PlanChanges {
  patch: string | null;
  /** What the scout was asked, if it made this revision. */
  comments?: string;
  /** The person saved it themselves, and has just seen the difference. */
  byHand?: boolean;
  undo?: Undoable;
  redo?: Undoable;
  budget?: string;
  settings?: string[];
  /** What becomes of the waves that have merged. */
  reopened?: string | null;
  /** For an amendment: what becomes of each node that has worked. */
  nodes?: { node: string; runsAgain: boolean; reason: string | null }[];
}

/** Only while the file is exactly as it was saved. A person's own save is news for a day. */
export async function fileChanges(repoDir: string, name: string): Promise<PlanChanges | null> {
  const { file, text } = readPlanFile(await admitPlanPath(repoDir, name)).source;
  const scout = (await listScouts()).find((one) => one.file === file && one.text === text);
  const saves = savesOf(file);
  const [done, undone] = [reversible(saves, text), reversible(saves, text, true)];
  const undo = done && { repoDir, file, at: done.at };
  const redo = undone && { repoDir, file, at: undone.at, redo: true };
  if (scout?.revises) {
    const patch = patchBetween(done?.before ?? scout.revises.text, text);
    return { patch, comments: scout.request, undo, redo };
  }
  const isNews = [done, undone].some((save) => save && Date.now() - save.at < DAY_MS);
  return isNews ? { patch: null, byHand: true, undo, redo } : null;
}

/** An amendment is held against what was approved; anything else, against its last other text. */
export async function runChanges(run: Run): Promise<PlanChanges | null> {
  const { source, budget } = latestProposal(run);
  const scout = (await listScouts()).find((one) => one.run === run.id && one.text === source.text);
  const comments = scout?.request;
  if (run.amendment) {
    const { proposal, rerun: chosen } = run.amendment;
    const rerun = runsAgain(run);
    const before = run.proposal;
    return {
      patch: patchBetween(before.source.text, source.text),
      comments,
      budget: sameValue(before.budget, budget) ? undefined : budgetChanges(before.budget, budget),
      settings: settingChanges(before, proposal),
      reopened: describeReopened(run),
      nodes: candidatesOf(run, proposal).map(({ node, reason }) => {
        const follows = rerun.includes(node) && !chosen.includes(node);
        return {
          node,
          reason: follows ? READS_WHAT_CHANGES : reason,
          runsAgain: rerun.includes(node),
        };
      }),
    };
  }
  const earlier = (await textsOf(run)).findLast(({ text }) => text !== source.text)?.text;
  if (earlier === undefined || run.nodes.size > 0) return null;
  const undo = run.approved ? undefined : { run: run.id, revision: run.revision };
  return { patch: patchBetween(earlier, source.text), comments, undo };
}

export interface AmendPage {
  run: string;
  revision: number;
  approved: boolean;
  /** Of the text that the editor starts from. */
  hash: string;
  preview: AmendmentPreview;
  deviations: Deviation[];
}

/** `null` while the run cannot be amended. */
export async function amendPage(run: Run): Promise<AmendPage | null> {
  if (!allowedDecisions(schedule(run).state).includes("amend")) return null;
  const { text } = latestProposal(run).source;
  return {
    run: run.id,
    revision: run.revision,
    approved: run.approved,
    hash: hashOf(text),
    preview: await previewAmendment(run.id, { text, edits: [] }),
    deviations: deviationsOf(run),
  };
}
