import type { PlanDraft } from "../draft/draft";
import { landedWarnings, otherRunWarnings } from "../draft/other-runs";
import { findRepository } from "../git/repository";
import type { Finding } from "../plan/finding";
import { CURRENT_REPO } from "../plan/plan";
import type { Proposal } from "../run/proposal";
import { latestProposal, type Run } from "../run/run";
import { schedule } from "../run/scheduler";

/** The draft as it is shown. Its proposal is then no longer one to store. */
export async function draftBesideOthers(dir: string, draft: PlanDraft): Promise<PlanDraft> {
  const { reading, proposal, waiting, begun } = draft;
  const here = proposal ? null : await findRepository(dir);
  const repos = proposal?.repos ?? (here ? [{ ...here, name: CURRENT_REPO }] : []);
  if (!reading.plan) return draft;
  const warnings = [
    ...(await landedWarnings(reading.plan, draft.source.file)),
    ...(await otherRunWarnings(reading.plan, repos, (waiting ?? begun)?.id)),
  ];
  return {
    ...draft,
    reading: { ...reading, findings: [...reading.findings, ...warnings] },
    proposal: proposal && withWarnings(proposal, warnings),
  };
}

/** The run's latest proposal as it is shown. Other runs matter only until it is approved. */
export async function proposalBesideOthers(run: Run): Promise<Proposal> {
  const proposal = latestProposal(run);
  if (schedule(run).state !== "awaiting-approval") return proposal;
  return withWarnings(proposal, [
    ...(run.approved ? [] : await landedWarnings(proposal.plan, proposal.source.file)),
    ...(await otherRunWarnings(proposal.plan, proposal.repos, run.id)),
  ]);
}

function withWarnings(proposal: Proposal, warnings: Finding[]): Proposal {
  return { ...proposal, warnings: [...proposal.warnings, ...warnings] };
}
