import * as z from "zod";
import { plural } from "../text/plural";

/** The ceilings of a run. `null` means that there is none. A cap of N allows N. */
export const budgetSchema = z.object({
  /** Workers alive at once. */
  maxWorkers: z.int().positive(),
  /** Tool calls per worker, over all its attempts. */
  maxCalls: z.int().nonnegative(),
  /** Minutes per worker, over all its attempts. */
  maxMinutes: z.number().positive(),
  maxWaves: z.int().positive(),
  maxUsd: z.number().nonnegative().nullable(),
  maxTokens: z.int().nonnegative().nullable(),
  /** Times that any worker may be started. */
  maxDispatches: z.int().positive().nullable(),
});
export type Budget = z.infer<typeof budgetSchema>;

/** What was spent. `null` means that nobody measured it, which is not zero. */
export const usageSchema = z.object({
  calls: z.number().nullable(),
  tokens: z.number().nullable(),
  usd: z.number().nullable(),
  ms: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

export const NO_USAGE: Usage = { calls: null, tokens: null, usd: null, ms: 0 };

function addKnown(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : a + b;
}

/** Rounded, so that three times $0.10 stays within a cap of $0.30. */
export function roundUsd(usd: number): number {
  return Math.round(usd * 1e9) / 1e9;
}

export function addUsage(a: Usage, b: Usage): Usage {
  const usd = addKnown(a.usd, b.usd);
  return {
    calls: addKnown(a.calls, b.calls),
    tokens: addKnown(a.tokens, b.tokens),
    usd: usd === null ? null : roundUsd(usd),
    ms: a.ms + b.ms,
  };
}

export const MINUTE_MS = 60_000;

export type Ceilings = Pick<Budget, "maxCalls" | "maxMinutes" | "maxUsd" | "maxTokens">;
export type Limits = Usage & { calls: number };

/** Calls and time are one worker's own. Money and tokens are shared with all the others. */
export function remaining(ceilings: Ceilings, own: Usage, total = own): Limits {
  const { maxCalls, maxMinutes, maxUsd, maxTokens } = ceilings;
  return {
    calls: Math.max(0, maxCalls - (own.calls ?? 0)),
    ms: Math.max(0, maxMinutes * MINUTE_MS - own.ms),
    usd: maxUsd === null ? null : roundUsd(maxUsd - (total.usd ?? 0)),
    tokens: maxTokens === null ? null : maxTokens - (total.tokens ?? 0),
  };
}

export function describeWorkerCeilings({
  maxCalls,
  maxMinutes,
}: Pick<Budget, "maxCalls" | "maxMinutes">): { calls: string; minutes: string } {
  return { calls: plural(maxCalls, "tool call"), minutes: plural(maxMinutes, "minute") };
}
