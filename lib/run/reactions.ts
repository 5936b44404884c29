import type { Plan } from "../plan/plan";
import { failureCause, latestOutcome, STOPPED_ALONE, type NodeRun } from "./node-run";

type Reaction = Plan["reactions"][number];

const DEFAULT_REACTIONS: Reaction[] = [
  { failure: "transient", action: "retry", maxAttempts: 2 },
  { failure: "timeout", action: "send-fix-prompt", maxAttempts: 1 },
  { failure: "fixable", action: "send-fix-prompt", maxAttempts: 1 },
];

/** The retry that a failed node gets without a person, going by its report's failure type. */
export function reactionTo(plan: Plan, record: NodeRun): { failure: string; note?: string } | null {
  const report = latestOutcome(record)?.report;
  const failure = report?.failure_type;
  if (record.state !== "failed" || !report || !failure) return null;
  if (failureCause(record) === STOPPED_ALONE) return null;

  const matches = (reaction: Reaction): boolean => reaction.failure === failure;
  const byDefault = DEFAULT_REACTIONS.find(matches);
  const reaction = plan.reactions.find(matches) ?? byDefault;
  // A new plan needs a new approval, so `auto-scout` waits for a person as `pause` does.
  if (reaction?.action !== "retry" && reaction?.action !== "send-fix-prompt") return null;

  const used = record.attempts.filter(({ request }) => request?.reactionTo === failure).length;
  if (used >= (reaction.maxAttempts ?? byDefault?.maxAttempts ?? 1)) return null;
  if (reaction.action === "retry" && failure === "transient") return { failure };

  const advice =
    failure === "timeout"
      ? "Your last attempt ran out of time. Finish what is essential first."
      : "Your last attempt failed. Find the cause and fix it.";
  return { failure, note: advice };
}
