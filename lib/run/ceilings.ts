import { describeWorkerCeilings, remaining, MINUTE_MS, type Limits } from "../plan/budget";
import { exactUsd } from "../text/dollars";
import { latestOutcome, spentBy, workerAttempts, type NodeRun } from "./node-run";
import { totalSpend, type Run } from "./run";

/** What a node's next attempt may spend. */
export function remainingFor(run: Run, record: NodeRun): Limits {
  return remaining(run.proposal.budget, spentBy(record), totalSpend(run));
}

/** The ceiling of its own that keeps a node from another attempt. */
export function nodeCeilingReached(run: Run, record: NodeRun): string | null {
  const { maxCalls, maxMinutes } = run.proposal.budget;
  const { calls, minutes } = describeWorkerCeilings(run.proposal.budget);
  const spent = spentBy(record);
  const end = latestOutcome(record)?.end;
  const ranOutOf = end?.kind === "over-budget" ? end.ceiling : null;

  if (ranOutOf === "calls" && (spent.calls ?? 0) >= maxCalls) {
    return `its ${calls} (--max-calls)`;
  }
  // A timer can fire a moment before the clock agrees, which is no room for another attempt.
  const slackMs = ranOutOf === "minutes" ? 50 : 0;
  return spent.ms + slackMs >= maxMinutes * MINUTE_MS && record.attempts.length > 0
    ? `its ${minutes} (--max-minutes)`
    : null;
}

/** `passed` ends live workers. `reached` only keeps new ones from starting. */
export function runCeiling(run: Run): { passed: boolean; reason: string } | null {
  const { maxUsd, maxTokens, maxDispatches } = run.proposal.budget;
  const { usd, tokens } = totalSpend(run);
  const ceilings = [
    {
      spent: usd,
      cap: maxUsd,
      reason: `The run has spent ${exactUsd(usd ?? 0)} of ${exactUsd(maxUsd ?? 0)} (--max-usd).`,
    },
    {
      spent: tokens,
      cap: maxTokens,
      reason: `The run has used ${tokens} of ${maxTokens} tokens (--max-tokens).`,
    },
    {
      spent: maxDispatches === null ? null : dispatches(run),
      cap: maxDispatches,
      reason: `The run has used its ${maxDispatches} dispatches (--max-dispatches).`,
    },
  ].flatMap(({ spent, cap, reason }) =>
    spent !== null && cap !== null && spent >= cap ? { passed: spent > cap, reason } : [],
  );
  return ceilings.find(({ passed }) => passed) ?? ceilings[0] ?? null;
}

/** How often a worker was started. Scripts do not count. */
export function dispatches(run: Run): number {
  return [...run.nodes.values()].flatMap(workerAttempts).length;
}
