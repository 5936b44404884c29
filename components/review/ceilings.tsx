import type { ReactNode } from "react";
import type { Budget } from "@/lib/plan/budget";
import { BUDGET_FIELDS } from "@/lib/view/budget-fields";
import { Card } from "../ui/card";

/** A budget that can only be read. */
export function Ceilings({ budget }: { budget: Partial<Budget> }): ReactNode {
  return (
    <Card className="grid grid-cols-2 gap-4 p-4 @2xl:grid-cols-4 @5xl:grid-cols-7">
      {BUDGET_FIELDS.filter(({ key }) => key in budget).map(({ key, label, scope }) => (
        <p key={key} className="space-y-1.5">
          <span className="block text-xs">
            <span className="font-medium">{label}</span> <span className="text-faint">{scope}</span>
          </span>
          <span className="block text-base font-semibold tabular-nums">
            {budget[key] ?? "No ceiling"}
          </span>
        </p>
      ))}
    </Card>
  );
}
