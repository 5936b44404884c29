import { headOf, type Proposal } from "../run/proposal";
import { liveQuestions, type Question } from "../run/questions";
import { latestProposal, type Run } from "../run/run";
import { statusOf, type Status } from "../run/status";
import { describeLeftOut, describeReopened, runsAgain } from "../run/withdrawn";
import type { Gate } from "../view/gate/gate";
import { gateOf } from "./gate";

export { statusOf };

/** What a person needs in order to decide at a terminal. */
export interface RunReport {
  status: Status;
  proposal: Proposal;
  questions: Question[];
  /** The nodes that an amendment would run again. */
  rerun: string[];
  /** What the amendment does to merged waves, or what an ended run leaves out. */
  withdrawn: string | null;
  /** Each branch that the work has landed on, with its commit. */
  landed: string[];
  /** What the gate page shows, or why the repository cannot say. */
  gate: Gate | string;
}

export async function reportOf(run: Run): Promise<RunReport> {
  return {
    status: statusOf(run),
    proposal: latestProposal(run),
    questions: liveQuestions(run),
    rerun: runsAgain(run),
    withdrawn: run.amendment ? describeReopened(run) : run.closed && describeLeftOut(run),
    landed: run.proposal.repos.flatMap(({ name, label, base, baseBranch }) => {
      const commit = headOf(run.heads, name) !== base && run.landed?.[name];
      return commit ? `${baseBranch ?? "HEAD"} of ${label}, at ${commit.slice(0, 10)}` : [];
    }),
    gate: await gateOf(run, { since: false }).catch((error: Error) => error.message),
  };
}
