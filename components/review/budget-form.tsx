import type { ReactNode } from "react";
import type { Budget } from "@/lib/plan/budget";
import { BUDGET_FIELDS, type BudgetEdits } from "@/lib/view/budget-fields";
import { Card } from "../ui/card";

interface BudgetFormProps {
  budget: Partial<Budget>;
  edits: BudgetEdits;
  invalid: (keyof Budget)[];
  /** Absent when the budget can only be read. */
  onEdit?: (edits: BudgetEdits) => void;
}

export function BudgetForm({ budget, edits, invalid, onEdit }: BudgetFormProps): ReactNode {
  return (
    <Card className="grid grid-cols-2 gap-4 p-4 @2xl:grid-cols-4 @5xl:grid-cols-7">
      {BUDGET_FIELDS.filter(({ key }) => key in budget).map(({ key, label, scope }) => (
        <label key={key} className="space-y-1.5">
          <span className="block text-xs">
            <span className="font-medium">{label}</span> <span className="text-faint">{scope}</span>
          </span>
          {onEdit ? (
            <input
              inputMode="decimal"
              placeholder={
                budget[key] === null || !invalid.includes(key) ? "No ceiling" : undefined
              }
              aria-invalid={invalid.includes(key)}
              className="field w-full tabular-nums aria-invalid:border-danger"
              value={edits[key] ?? budget[key] ?? ""}
              onChange={({ target }) => onEdit({ ...edits, [key]: target.value })}
            />
          ) : (
            <span className="block text-base font-semibold tabular-nums">
              {budget[key] ?? "No ceiling"}
            </span>
          )}
          {invalid.includes(key) && (
            <span role="alert" className="block text-xs text-danger">
              Not a valid ceiling.
            </span>
          )}
        </label>
      ))}
    </Card>
  );
}
