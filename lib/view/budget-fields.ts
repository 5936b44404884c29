import { budgetSchema, type Budget } from "../plan/budget";
import { FIELDS } from "../settings/fields";
import { formatUsd } from "./format";

export const BUDGET_FIELDS = FIELDS.flatMap(({ key, label, scope = "" }) =>
  key in budgetSchema.shape ? { key: key as keyof Budget, label, scope } : [],
);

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
  const dollars = typeof maxUsd === "number" ? `${formatUsd(maxUsd)} in all` : "No dollar cap";
  return `${dollars}; ${maxCalls} calls and ${maxMinutes} min per worker`;
}

export function budgetChanges(before: Budget, after: Budget): string {
  const changes = BUDGET_FIELDS.filter(({ key }) => before[key] !== after[key]).map(
    ({ key, label, scope }) =>
      `${label} ${scope}: ${before[key] ?? "no ceiling"} → ${after[key] ?? "no ceiling"}.`,
  );
  return changes.join(" ") || "No ceiling changes.";
}
