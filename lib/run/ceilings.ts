import { remaining, MINUTE_MS, type Limits } from "../plan/budget";
import { latestOutcome, spentBy, workerAttempts, type NodeRun } from "./node-run";
import { totalSpend, type Run } from "./run";

/** What a node's next attempt may spend. */
export function remainingFor(run: Run, record: NodeRun): Limits {
  return remaining(run.proposal.budget, spentBy(record), totalSpend(run));
}

export type NodeCeiling = "maxCalls" | "maxMinutes";

export interface RunCeiling {
  ceiling: "maxUsd" | "maxTokens" | "maxDispatches";
  spent: number;
  cap: number;
  /** Passing one ends live workers. Reaching it only keeps new ones from starting. */
  passed: boolean;
}

/** The ceiling of its own that keeps a node from another attempt. */
export function nodeCeilingReached(run: Run, record: NodeRun): NodeCeiling | null {
  const { maxCalls, maxMinutes } = run.proposal.budget;
  const spent = spentBy(record);
  const end = latestOutcome(record)?.end;
  const ranOutOf = end?.kind === "over-budget" ? end.ceiling : null;

  // Under a ceiling of none, a worker may still answer, until it has asked for a call.
  if ((spent.calls ?? 0) >= maxCalls && (maxCalls > 0 || ranOutOf === "calls")) return "maxCalls";
  // A timer can fire a moment before the clock agrees, which is no room for another attempt.
  const slackMs = ranOutOf === "minutes" ? 50 : 0;
  return spent.ms + slackMs >= maxMinutes * MINUTE_MS && record.attempts.length > 0
    ? "maxMinutes"
    : null;
}

export function runCeiling(run: Run): RunCeiling | null {
  const { usd, tokens } = totalSpend(run);
  const totals = { maxUsd: usd, maxTokens: tokens, maxDispatches: dispatches(run) };
  const reached = (["maxUsd", "maxTokens", "maxDispatches"] as const).flatMap((ceiling) => {
    const [spent, cap] = [totals[ceiling], run.proposal.budget[ceiling]];
    if (spent === null || cap === null || spent < cap) return [];
    return { ceiling, spent, cap, passed: spent > cap };
  });
  return reached.find(({ passed }) => passed) ?? reached[0] ?? null;
}

/** How often a worker was started. Scripts do not count. */
export function dispatches(run: Run): number {
  return [...run.nodes.values()].flatMap(workerAttempts).length;
}
