import { draftPlanFile } from "../control/start";
import { requireProposal } from "../draft/proposal";
import { optionsFrom } from "../draft/ranking";
import type { Budget } from "../plan/budget";
import { hasErrors, type Finding } from "../plan/finding";
import { wavesOf } from "../plan/waves";
import type { Proposal } from "../run/proposal";
import type { Options } from "../settings/settings";
import { draftBesideOthers } from "./other-runs";

export interface DryRun {
  waves: string[][];
  budget: Budget | null;
  findings: Finding[];
  /** A dry run needs no worker, so this is told rather than refused. */
  obstacle: string | null;
  proposal: Proposal | null;
  /** What the person has chosen for this plan, or gave its run that awaits approval. */
  choices: Options;
  /** What the plan's review has filled in. */
  detected: Options;
}

export async function dryRun(
  cwd: string,
  file: string,
  flags: Options,
  fresh = false,
): Promise<DryRun> {
  const draft = await draftBesideOthers(cwd, await draftPlanFile(cwd, file, flags, fresh));
  const { reading, budget, obstacle, proposal } = draft;
  const plan =
    reading.plan && !hasErrors(reading.findings) ? reading.plan : requireProposal(draft).plan;
  const choices = optionsFrom(draft.ranked, "run", "choice");
  const detected = optionsFrom(draft.ranked, "detected");
  const { findings } = reading;
  return { waves: wavesOf(plan), budget, findings, obstacle, proposal, choices, detected };
}
