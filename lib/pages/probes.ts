import { execa } from "execa";
import { split } from "shlex";
import { userEnvironment } from "../control/launch";
import { reviewPlanFile, type PlanAddress } from "../control/review";
import type { Plan } from "../plan/plan";
import { UserError } from "../plan/user-error";
import { sameValue } from "../run/amendment";
import { latestProposal } from "../run/run";
import { loadRun } from "../store/runs";

const PROBE_TIMEOUT_MS = 15_000;

export type Probe = Plan["toolchains"][number];

type Found = Promise<Record<string, boolean>>;

export async function probePlanFile(address: PlanAddress, shown: Probe[]): Found {
  const { reading } = await reviewPlanFile(address);
  return probeToolchains(requireShownProbes(reading.plan, shown));
}

export async function probeRun(id: string, shown: Probe[]): Found {
  return probeToolchains(requireShownProbes(latestProposal(await loadRun(id)).plan, shown));
}

/** A probe is a command from the plan, so only those that the person saw may run. */
export function requireShownProbes(plan: Plan | null, shown: Probe[]): Plan {
  if (plan && sameValue(plan.toolchains, shown)) return plan;
  throw new UserError("The plan's probes have changed since you looked. Review them again.");
}

/** Runs each toolchain's probe. A plan may define its own, so only a click calls this. */
export async function probeToolchains({ toolchains }: Plan): Found {
  const probes = toolchains.map(async ({ name, probe }) => {
    const [program = "", ...args] = split(probe);
    const options = {
      reject: false,
      timeout: PROBE_TIMEOUT_MS,
      stdio: "ignore",
      extendEnv: false,
    } as const;
    const { failed } = await execa(program, args, { ...options, env: userEnvironment() });
    return [name, !failed] as const;
  });
  return Object.fromEntries(await Promise.all(probes));
}
