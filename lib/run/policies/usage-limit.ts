import { MINUTE_MS } from "../../plan/budget";
import { isFinished, workerAttempts, type Attempt, type NodeRun } from "../node-run";
import type { Run } from "../run";

/** A limit that is still there after this many resets will not go by waiting. */
const MOST_WAITS = 5;

function resetOf({ outcome }: Attempt): number | undefined {
  const end = outcome?.end;
  return end?.kind === "failed" && end.cause === "rate-limit" ? end.resetsAt : undefined;
}

/** When a node whose attempt has just failed goes on by itself, if it does. */
export function resumeTime(run: Run, record: NodeRun, now: number): number | undefined {
  const attempts = workerAttempts(record);
  const latest = record.attempts.at(-1);
  const reset = latest && resetOf(latest);
  if (!run.proposal.settings.waitForLimit || reset === undefined) return undefined;
  const waits = attempts.toReversed().findIndex((attempt) => resetOf(attempt) === undefined);
  const earlier = (waits < 0 ? attempts.length : waits) - 1;
  if (earlier >= MOST_WAITS) return undefined;
  // This machine's clock may be ahead of the provider's, and each try costs a dispatch.
  return reset > now ? reset : now + earlier * MINUTE_MS;
}

export function waitsForLimit(run: Run, record: NodeRun): boolean {
  const isAsked = run.proposal.settings.waitForLimit === true;
  return isAsked && record.state === "pending" && record.limitedUntil !== undefined;
}

/** The first reset that any node waits for, with the nodes that go on then. */
export function nextReset(run: Run): { until: number; nodes: string[] } | null {
  const waiting = [...run.nodes].filter(([, record]) => waitsForLimit(run, record));
  if (waiting.length === 0) return null;
  const until = Math.min(...waiting.map(([, { limitedUntil }]) => limitedUntil ?? Infinity));
  const nodes = waiting.filter(([, record]) => record.limitedUntil === until).map(([id]) => id);
  return { until, nodes };
}

/** Its runner died while it had nothing to do but wait, so going on decides nothing else. */
export function waitsOnlyForLimit(run: Run): boolean {
  if (run.halt?.state !== "interrupted" || run.closed || run.amendment) return false;
  const isAtPeace = (record: NodeRun): boolean => record.state === "pending" || isFinished(record);
  return nextReset(run) !== null && [...run.nodes.values()].every(isAtPeace);
}

export function describeLimitWait(run: Run): string | null {
  const reset = nextReset(run);
  if (!reset) return null;
  const time = `${new Date(reset.until).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  return `The usage limit resets at ${time}. The run goes on then, with the work so far.`;
}
