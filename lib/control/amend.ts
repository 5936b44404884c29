import { ceilingsIn } from "../draft/budget";
import { layered } from "../draft/config";
import { readPlanFile, readSource } from "../draft/plan-file";
import { draftProposal, requireProposal, sealed } from "../draft/proposal";
import { currentRepoName, nameBranches } from "../draft/repos";
import type { Budget } from "../plan/budget";
import { UserError } from "../plan/user-error";
import { wavesOf } from "../plan/waves";
import { nodesToRerun, sameValue } from "../run/amendment";
import { KEEPS_BASES } from "../run/decisions";
import { workedTasks } from "../run/finished-tasks";
import type { Proposal } from "../run/proposal";
import { currentWave, latestProposal, type Run } from "../run/run";
import type { Options } from "../settings/settings";
import { loadRun } from "../store/runs";
import { acceptDeclarations } from "./accept-contracts";
import { recordDecision, type Decider } from "./record-decision";

const KEEPS_REPOSITORIES = "A run that has begun keeps its repositories. Start a fresh run.";

export interface Amendment {
  file?: string;
  text?: string;
  flags: Options;
  /** Earlier flags that no longer hold. */
  without?: (keyof Options)[];
  rerun?: string[];
  /** Declarations that the plan is to give as the tree has them. */
  accept?: string[];
}

export async function amendRun(id: string, amendment: Amendment, decider: Decider): Promise<Run> {
  const run = await loadRun(id);
  if (amendment.accept && (amendment.file ?? amendment.text) !== undefined)
    throw new UserError("Amend the plan, or accept a declaration, one after the other.");
  const accepted = amendment.accept && (await acceptDeclarations(run, amendment.accept));
  const revised = await revisedProposal(run, {
    ...amendment,
    file: amendment.file ?? (namesNoChange(amendment) ? run.proposal.source.file : undefined),
    text: accepted?.text ?? amendment.text,
  });
  // Work that was approved with no promise to block is not blocked halfway.
  const { freezesContracts } = run.approved ? run.proposal : revised;
  const proposal = { ...revised, freezesContracts };
  const rerun =
    amendment.rerun ??
    (await accepted?.rerunUnder(proposal.plan)) ??
    nodesToRerun(run, proposal.plan);
  const seen = { ...decider, revision: decider.revision ?? run.revision };
  return recordDecision(id, { kind: "amend", proposal, rerun }, seen);
}

/** Then the change is in the plan's file. */
function namesNoChange({ text, flags, without, rerun, accept }: Amendment): boolean {
  return [text, without, rerun, accept, ...Object.values(flags)].every((one) => one === undefined);
}

/** Starts from what the run has frozen, so that a later edit to the config does not slip in. */
export async function revisedProposal(
  run: Run,
  { file, text, flags: added, without = [] }: Amendment,
): Promise<Proposal> {
  const before = latestProposal(run);
  const begun = run.nodes.size > 0 || run.published !== null;
  const { config, repos } = before;
  const dropped = Object.fromEntries(without.map((key) => [key, undefined]));
  const flags = layered(
    { ...before.flags, ...restatedCeilings(before, { file, text }), ...dropped },
    added,
  );
  const ceilings = ceilingsIn(layered(config, flags));
  const onlyBudget =
    file === undefined && text === undefined && sameValue(ceilingsIn(added), added);
  if (onlyBudget && begun) return withBudget(before, flags);

  const context = {
    budget: ceilings,
    begun: run.nodes.size > 0 ? wavesOf(run.proposal.plan).slice(0, currentWave(run)) : [],
    worked: workedTasks(run),
    currentRepo: currentRepoName(repos[0], layered(config, flags)),
    repoDir: repos[0].dir,
  };
  const kept = { file: before.source.file, text: text ?? before.source.text };
  const { source, reading } =
    file === undefined
      ? { source: kept, reading: readSource(kept, context) }
      : readPlanFile(file, context);

  const sameRepos = sameValue(reading.plan?.repos, before.plan.repos);
  const movesBase = added.base !== undefined;
  if (begun && reading.plan && !sameRepos) throw new UserError(KEEPS_REPOSITORIES);
  if (run.nodes.size > 0 && movesBase) throw new UserError(KEEPS_BASES);
  const keepsBases = !movesBase && (begun || (added.repo === undefined && sameRepos));
  const pinned = keepsBases ? repos : undefined;
  const listed = file === undefined && pinned ? before.plan.taskList : undefined;
  const proposal = requireProposal(
    await draftProposal({ repo: repos[0], source, reading, config, flags, pinned, listed }),
  );
  if (pinned) return proposal;
  return begun ? withBranchesOf(before, proposal) : nameBranches(proposal, run.id);
}

/** A ceiling that the plan now states differently is a later word than an earlier flag or raise. */
function restatedCeilings(before: Proposal, { file, text }: Omit<Amendment, "flags">): Options {
  const overridden = Object.keys(ceilingsIn(before.flags)) as (keyof Budget)[];
  if (overridden.length === 0 || (file ?? text) === undefined) return {};
  const kept = { file: before.source.file, text: text ?? "" };
  const { plan } = file === undefined ? readSource(kept, {}) : readPlanFile(file, {}).reading;
  const restated = overridden.filter((key) => plan?.budget[key] !== before.plan.budget[key]);
  return ceilingsIn(Object.fromEntries(restated.map((key) => [key, plan?.budget[key]])));
}

/** The result branches exist by now, and only move. */
function withBranchesOf(before: Proposal, proposal: Proposal): Proposal {
  const folders = ({ repos }: Proposal): string[] => repos.map(({ gitDir }) => gitDir);
  if (!sameValue(folders(before), folders(proposal))) throw new UserError(KEEPS_REPOSITORIES);
  const repos = proposal.repos.map((repo, index) => ({
    ...repo,
    branch: before.repos[index]?.branch ?? repo.branch,
  }));
  return { ...proposal, repos: repos as Proposal["repos"] };
}

function withBudget(before: Proposal, flags: Options): Proposal {
  const budget = { ...before.budget, ...ceilingsIn(flags) };
  const waves = wavesOf(before.plan).length;
  if (waves > budget.maxWaves) {
    throw new UserError(
      `BUDGET-WAVES: The plan needs ${waves} waves. To stop sooner, end the run.`,
    );
  }
  return sealed({ ...before, budget, flags });
}

/** The ceilings in `edits` that differ from the proposal's. */
export function changedCeilings({ budget }: Proposal, edits: Options = {}): Options {
  const current: Options = budget;
  const changed = Object.entries(ceilingsIn(edits)).filter(
    ([key, value]) => current[key as keyof Options] !== value,
  );
  return Object.fromEntries(changed);
}

/** One click approves an edited budget too, unless the edit changes the waves that were shown. */
export async function approveWithBudget(
  id: string,
  { hash, budget, answer }: { hash?: string; budget?: Options; answer?: string },
  decider: Decider,
): Promise<Run> {
  const run = await loadRun(id);
  const shown = latestProposal(run);
  const flags = changedCeilings(shown, budget);
  // New ceilings for a run that has begun need a revision, so that a second Approve cannot set them.
  const isRepeat = run.approved && !run.amendment && decider.revision === undefined;
  const isStale = (hash !== undefined && hash !== shown.hash) || isRepeat;
  if (isStale || Object.keys(flags).length === 0)
    return recordDecision(id, { kind: "approve", hash, answer }, decider);

  const amended = await amendRun(id, { flags }, decider);
  const proposal = latestProposal(amended);
  if (!sameValue(wavesOf(proposal.plan), wavesOf(shown.plan))) {
    throw new UserError("That budget changes the waves. Review them, then approve.");
  }
  return recordDecision(
    id,
    { kind: "approve", hash: proposal.hash, answer },
    { ...decider, revision: amended.revision },
  );
}
