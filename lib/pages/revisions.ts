import { hashOf } from "../control/edit";
import {
  candidatesOf,
  deviationsOf,
  previewAmendment,
  type AmendmentPreview,
  type Deviation,
} from "../control/edit-amendment";
import { admitPlanPath } from "../control/plans";
import { readPlanFile } from "../draft/plan-file";
import { sameValue } from "../run/amendment";
import { allowedDecisions } from "../run/decisions";
import { latestProposal, type Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { describeReopened, runsAgain } from "../run/withdrawn";
import { listScouts } from "../scout/scouts";
import { loadHistory } from "../store/runs";
import { patchBetween } from "../text/patch";
import { READS_WHAT_CHANGES } from "../view/amendment";
import { budgetChanges } from "../view/gate/verdict";

/** How the plan under review differs from the revision before it. */
export interface PlanChanges {
  patch: string | null;
  /** What the scout was asked, if it made this revision. */
  comments?: string;
  budget?: string;
  /** What becomes of the waves that have merged. */
  reopened?: string | null;
  /** For an amendment: what becomes of each node that has worked. */
  nodes?: { node: string; runsAgain: boolean; reason: string | null }[];
}

/** Only while the file is exactly as the scout revised it. */
export async function fileChanges(repoDir: string, name: string): Promise<PlanChanges | null> {
  const { file, text } = readPlanFile(await admitPlanPath(repoDir, name)).source;
  const scout = (await listScouts()).find((one) => one.file === file && one.text === text);
  if (!scout?.revises) return null;
  return { patch: patchBetween(scout.revises.text, text), comments: scout.request };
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
  const earlier = (await loadHistory(run.id))
    .flatMap(({ event }) => ("proposal" in event ? event.proposal.source.text : []))
    .findLast((text) => text !== source.text);
  if (earlier === undefined || run.nodes.size > 0) return null;
  return { patch: patchBetween(earlier, source.text), comments };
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
