import { describeWorkerCeilings } from "../plan/budget";
import type { AttemptEnd } from "../plan/outcome";
import { exactUsd } from "../text/dollars";
import type { Scout } from "./record";

export type Ending = Pick<Scout, "state" | "reason" | "ceiling">;

/** How a scout ends whose worker did not finish. */
export function endingOf(
  { budget }: Scout,
  end: Exclude<AttemptEnd, { kind: "finished" }>,
): Ending {
  if (end.kind === "stopped") return { state: "stopped", reason: "It was stopped." };
  if (end.kind === "failed") return { state: "failed", reason: end.message };
  const ceiling = {
    ...describeWorkerCeilings(budget),
    usd: exactUsd(budget.maxUsd ?? 0),
    tokens: `${budget.maxTokens} tokens`,
  }[end.ceiling];
  return {
    state: "over-budget",
    reason: `It needs more than its ${ceiling}. Ask again with a higher ceiling.`,
    ceiling: end.ceiling,
  };
}
