"use client";

import { useState, type ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Meter } from "@/components/ui/meter";
import { Opener } from "@/components/ui/opener";
import { Section } from "@/components/ui/section";
import { BUDGET_FIELDS, parseBudgetEdits, type BudgetEdits } from "@/lib/view/budget-fields";
import type { Outlook } from "@/lib/view/gate/outlook";
import { Confirm } from "./confirm";

export function Spend({ meters, budget }: Pick<Outlook, "meters" | "budget">): ReactNode {
  const [editing, setEditing] = useState(false);
  return (
    <Section
      title="Spend"
      aside={
        budget &&
        !editing && (
          <Opener variant="ghost" className="-mr-2.5" onClick={() => setEditing(true)}>
            Change budget…
          </Opener>
        )
      }
    >
      <Card className="divide-y">
        <div className="grid gap-x-6 gap-y-3 p-4 max-lg:grid-cols-2">
          {meters.map((meter) => (
            <Meter key={meter.label} {...meter} />
          ))}
        </div>
        {budget && editing && <BudgetForm {...budget} close={() => setEditing(false)} />}
      </Card>
    </Section>
  );
}

function BudgetForm({
  ceilings,
  hash,
  resumes,
  close,
}: NonNullable<Outlook["budget"]> & { close(): void }): ReactNode {
  const [edits, setEdits] = useState<BudgetEdits>({});
  const { budget, invalid } = parseBudgetEdits(edits);
  const changed = BUDGET_FIELDS.some(({ key }) => key in budget && budget[key] !== ceilings[key]);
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
            value={edits[key] ?? ceilings[key] ?? ""}
            onChange={({ target }) => setEdits({ ...edits, [key]: target.value })}
            className="field w-22 text-right tabular-nums aria-invalid:border-danger"
          />
        </label>
      ))}
      <p className={`py-1 text-xs ${invalid.length > 0 ? "text-danger" : "text-faint"}`}>
        {invalid.length > 0
          ? `${BUDGET_FIELDS.find(({ key }) => key === invalid[0])?.label} cannot have that ceiling.`
          : "What was spent still counts."}
      </p>
      <Confirm
        request={{ kind: "approve", hash, budget }}
        disabled={invalid.length > 0 || !changed}
        close={close}
      >
        {resumes ? "Approve and resume" : "Approve budget"}
      </Confirm>
    </div>
  );
}
