import { budgetSchema, type Budget } from "../plan/budget";
import { formatUsd } from "./format";

export const BUDGET_FIELDS: { key: keyof Budget; label: string; scope: string }[] = [
  { key: "maxWorkers", label: "Workers", scope: "at once" },
  { key: "maxCalls", label: "Tool calls", scope: "per worker" },
  { key: "maxMinutes", label: "Minutes", scope: "per worker" },
  { key: "maxWaves", label: "Waves", scope: "per run" },
  { key: "maxUsd", label: "Dollars", scope: "per run" },
  { key: "maxTokens", label: "Tokens", scope: "per run" },
  { key: "maxDispatches", label: "Dispatches", scope: "per run" },
];

export type BudgetEdits = Partial<Record<keyof Budget, string>>;

/** Turns typed text into ceilings. An emptied field lifts its ceiling, where one may be absent. */
export function parseBudgetEdits(edits: BudgetEdits): {
  budget: Partial<Budget>;
  invalid: (keyof Budget)[];
} {
  const parsed = BUDGET_FIELDS.flatMap(({ key }) => {
    const text = edits[key]?.trim();
    if (text === undefined) return [];
    return { key, result: budgetSchema.shape[key].safeParse(text === "" ? null : Number(text)) };
  });
  return {
    budget: Object.fromEntries(
      parsed.flatMap(({ key, result }) => (result.success ? [[key, result.data]] : [])),
    ),
    invalid: parsed.filter(({ result }) => !result.success).map(({ key }) => key),
  };
}

/** The ceilings that decide what a run can cost, in one line. */
export function describeBudget({ maxUsd, maxCalls, maxMinutes }: Partial<Budget>): string {
  const dollars = typeof maxUsd === "number" ? `${formatUsd(maxUsd)} in all` : "No dollar ceiling";
  return `${dollars}; ${maxCalls} calls and ${maxMinutes} min per worker`;
}
