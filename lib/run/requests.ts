import { basesOf } from "./additions/addition";
import type { PullRequest } from "./landing";
import { headOf, type RunRepo } from "./proposal";
import type { Run } from "./run";

export function changedRepos(run: Run): RunRepo[] {
  const bases = basesOf(run);
  return run.proposal.repos.filter(({ name }) => headOf(run.heads, name) !== bases[name]);
}

/** The run has done more, or other, work since this was pushed. */
export function isBehind(run: Run, { repo, head, result = head }: PullRequest): boolean {
  return run.heads[repo] !== result;
}

function everyRequestIs(run: Run, states: PullRequest["state"][]): boolean {
  const isSo = ({ name }: RunRepo): boolean =>
    run.requests.some((r) => r.repo === name && states.includes(r.state) && !isBehind(run, r));
  return run.requests.length > 0 && changedRepos(run).length > 0 && changedRepos(run).every(isSo);
}

/** All its work is with reviewers, so it asks nothing of its owner. */
export function isInReview(run: Run): boolean {
  return everyRequestIs(run, ["draft", "open", "merged"]);
}

export function isMerged(run: Run): boolean {
  return everyRequestIs(run, ["merged"]);
}
