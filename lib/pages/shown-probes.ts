import type { Plan } from "../plan/plan";
import { UserError } from "../plan/user-error";
import { sameValue } from "../run/amendment";

export type Probe = Plan["toolchains"][number];

/** A probe is a command from the plan, so only those that the person saw may run. */
export function requireShownProbes(plan: Plan | null, shown: Probe[]): Plan {
  if (plan && sameValue(plan.toolchains, shown)) return plan;
  throw new UserError("The plan's probes have changed since you looked. Review them again.");
}
