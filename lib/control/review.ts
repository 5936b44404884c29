import { detectedSettings } from "../draft/detected";
import { draftOf, settingsOf, surroundingsOf, type PlanDraft } from "../draft/draft";
import { inTurn } from "../draft/in-turn";
import { requireProposal } from "../draft/proposal";
import { nameBranches } from "../draft/repos";
import { UserError } from "../plan/user-error";
import type { Proposal } from "../run/proposal";
import { sameValue } from "../run/amendment";
import { latestProposal, type Run } from "../run/run";
import { writeFilledIn } from "../store/choices";
import { loadRun } from "../store/runs";
import { admitPlanPath } from "./plans";
import { recordDecision } from "./record-decision";
import { proposeRun } from "./start";

const FROM_PAGE = { by: "dashboard" } as const;

/** A plan file as a page names it. */
export interface PlanAddress {
  repoDir: string;
  file: string;
}

export async function reviewPlanFile({ repoDir, file }: PlanAddress): Promise<PlanDraft> {
  const real = await admitPlanPath(repoDir, file);
  return draftOf(await surroundingsOf(repoDir), real);
}

/** For the review itself. What it fills in stays in the draft, so every other way in agrees. */
export async function showPlanFile({ repoDir, file }: PlanAddress): Promise<PlanDraft> {
  const real = await admitPlanPath(repoDir, file);
  const here = await surroundingsOf(repoDir);
  const { base } = (await settingsOf(here, real)).ranked.options;
  const draft = await draftOf(here, real, { detected: await detectedSettings(here.repo, base) });
  const { reading, source, waiting, detected } = draft;
  const isShown = reading.plan && !reading.plan.viewOnly && !waiting;
  if (isShown && !sameValue(detected, here.filledIn.get(source.file) ?? {}))
    await writeFilledIn(here.repo.dir, source.file, detected);
  return draft;
}

function requireShown(draft: PlanDraft, hash: string): Proposal {
  const proposal = requireProposal(draft);
  if (proposal.hash === hash) return proposal;
  throw new UserError(
    "The plan, its settings or its base have changed since you looked. Review it again.",
  );
}

/** Starts exactly what the page showed. `after` names the run that this one is to follow. */
export function approvePlanFile(
  address: PlanAddress,
  hash: string,
  after?: string,
  answer?: string,
): Promise<Run> {
  return inTurn(async () => {
    const draft = await reviewPlanFile(address);
    const { begun, waiting } = draft;
    if (begun && begun.id !== after) {
      const run = await loadRun(begun.id);
      if (run.proposal.hash === hash) return run;
      throw new UserError(`This plan already has the run ${run.id}, so nothing was started.`);
    }
    const proposal = requireShown(draft, hash);
    const { id } = waiting
      ? await withProposal(waiting, proposal)
      : await proposeRun(proposal, "dashboard");
    return recordDecision(id, { kind: "approve", hash, answer }, FROM_PAGE);
  });
}

async function withProposal(waiting: Run, shown: Proposal): Promise<Run> {
  if (latestProposal(waiting).hash === shown.hash) return waiting;
  const { id, revision } = waiting;
  const proposal = await nameBranches(shown, id);
  return recordDecision(id, { kind: "amend", proposal, rerun: [] }, { ...FROM_PAGE, revision });
}

/** Rejects the run that waits. A plan without one gets a rejected run, as the decision's record. */
export function rejectPlanFile(address: PlanAddress, hash: string): Promise<Run> {
  return inTurn(async () => {
    const draft = await reviewPlanFile(address);
    const { begun, waiting } = draft;
    if (begun) throw new UserError(`This plan was already approved, as the run ${begun.id}.`);
    const { id } = waiting ?? (await proposeRun(requireShown(draft, hash), "dashboard"));
    return recordDecision(id, { kind: "reject" }, FROM_PAGE);
  });
}
