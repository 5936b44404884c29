import { budgetSchema, type Budget } from "../plan/budget";
import { widthOf } from "../plan/design/subtasks";
import type { Plan } from "../plan/plan";
import { wavesOf } from "../plan/waves";
import type { Options } from "../settings/settings";

const DEFAULT_CALLS = 200;
const DEFAULT_MINUTES = 30;

/** The ceilings among a set of options. */
export function ceilingsIn(options: Options): Partial<Budget> {
  return Object.fromEntries(
    Object.entries(options).filter(
      ([key, value]) => key in budgetSchema.shape && value !== undefined,
    ),
  );
}

/** What the person asks for, else what the plan states, else just enough room for the plan. */
export function proposeBudget(plan: Plan, options: Options): Budget {
  const waves = wavesOf(plan);
  return {
    maxWorkers: widthOf(plan),
    maxCalls: DEFAULT_CALLS,
    maxMinutes: DEFAULT_MINUTES,
    maxWaves: Math.max(1, waves.length),
    maxUsd: null,
    maxTokens: null,
    maxDispatches: null,
    ...ceilingsIn(plan.budget),
    ...ceilingsIn(options),
  };
}
