import { headOf, type Proposal } from "../run/proposal";
import { liveQuestions, type Question } from "../run/questions";
import { type Run } from "../run/run";
import { statusOf, type Status } from "../run/status";
import { describeLeftOut, describeReopened, runsAgain } from "../run/withdrawn";
import { patchBetween } from "../text/patch";
import type { Gate } from "../view/gate/gate";
import { gateOf } from "./gate";
import { proposalBesideOthers } from "./other-runs";

export { statusOf };

/** What a person needs in order to decide at a terminal. */
export interface RunReport {
  status: Status;
  proposal: Proposal;
  questions: Question[];
  /** The nodes that an amendment would run again. */
  rerun: string[];
  /** How it changes the plan's text, as the hunks of a diff. */
  patch: string | null;
  /** What the amendment does to merged waves, or what an ended run leaves out. */
  withdrawn: string | null;
  /** Each branch that the work has landed on, with its commit. */
  landed: string[];
  /** What the gate page shows, or why the repository cannot say. */
  gate: Gate | string;
}

export async function reportOf(run: Run, wave?: number): Promise<RunReport> {
  return {
    status: statusOf(run),
    proposal: await proposalBesideOthers(run),
    questions: liveQuestions(run),
    rerun: runsAgain(run),
    patch:
      run.amendment && patchBetween(run.proposal.source.text, run.amendment.proposal.source.text),
    withdrawn: run.amendment ? describeReopened(run) : run.closed && describeLeftOut(run),
    landed: run.proposal.repos.flatMap(({ name, label, base, baseBranch }) => {
      const commit = headOf(run.heads, name) !== base && run.landed?.[name];
      return commit ? `${baseBranch ?? "HEAD"} of ${label}, at ${commit.slice(0, 10)}` : [];
    }),
    gate: await gateOf(run, { wave, since: false }).catch((error: Error) => error.message),
  };
}
