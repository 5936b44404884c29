"use client";

import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Meter } from "@/components/ui/meter";
import { Section } from "@/components/ui/section";
import type { Budget } from "@/lib/plan/budget";
import { BUDGET_FIELDS, parseBudgetEdits, type BudgetEdits } from "@/lib/view/budget-fields";
import type { Outlook } from "@/lib/view/gate/outlook";
import { Confirm } from "./confirm";

export function Spend({
  meters,
  budget,
  overBudget,
}: Pick<Outlook, "meters" | "budget" | "overBudget">): ReactNode {
  const [asked, setAsked] = useState(false);
  const editing = budget && (asked || overBudget);
  return (
    <Section
      id="budget"
      title="Spend"
      aside={
        budget &&
        !editing && (
          <Button size="sm" variant="ghost" onClick={() => setAsked(true)}>
            Change budget…
          </Button>
        )
      }
    >
      <Card className="divide-y">
        <div className="grid gap-x-6 gap-y-3 p-4 max-lg:grid-cols-2">
          {meters.map((meter) => (
            <Meter key={meter.label} {...meter} />
          ))}
        </div>
        {editing && <BudgetForm budget={budget} close={() => setAsked(false)} />}
      </Card>
    </Section>
  );
}

function BudgetForm({ budget, close }: { budget: Budget; close(): void }): ReactNode {
  const [edits, setEdits] = useState<BudgetEdits>({});
  const { budget: flags, invalid } = parseBudgetEdits(edits);
  return (
    <div className="space-y-2 p-4">
      {BUDGET_FIELDS.map(({ key, label, scope }) => (
        <label key={key} className="flex items-center justify-between gap-2">
          <span>
            {label} <span className="text-xs text-faint">{scope}</span>
          </span>
          <input
            inputMode="decimal"
            placeholder="none"
            aria-invalid={invalid.includes(key)}
            value={edits[key] ?? budget[key] ?? ""}
            onChange={({ target }) => setEdits({ ...edits, [key]: target.value })}
            className="field w-22 text-right tabular-nums aria-invalid:border-danger"
          />
        </label>
      ))}
      <p className={`py-1 text-xs ${invalid.length > 0 ? "text-danger" : "text-faint"}`}>
        {invalid.length > 0
          ? `${BUDGET_FIELDS.find(({ key }) => key === invalid[0])?.label} cannot have that ceiling.`
          : "It takes effect once you approve it. What was spent still counts."}
      </p>
      <Confirm
        request={{ kind: "amend", flags }}
        disabled={invalid.length > 0 || Object.keys(flags).length === 0}
        close={() => {
          setEdits({});
          close();
        }}
      >
        Propose budget
      </Confirm>
    </div>
  );
}
