import type { ReactNode } from "react";
import type { Budget } from "@/lib/plan/budget";
import type { Plan } from "@/lib/plan/plan";
import { describeBudget } from "@/lib/view/budget-fields";
import { shortCommit } from "@/lib/view/format";
import { checksOf, looseCeilings, shapeOf } from "@/lib/view/glance";
import { SANDBOX_MARKS, type Terms } from "@/lib/view/review";
import { filledIn, type Setup } from "@/lib/view/setup";
import { FieldLink } from "../setup/field-link";
import { Fact, Facts } from "../ui/facts";
import { MarkLabel } from "../ui/mark-label";
import { Mono } from "../ui/mono";

interface GlanceProps {
  plan: Plan;
  terms: Terms | null;
  budget: Partial<Budget>;
  /** Present where the settings can be changed. */
  setup?: Setup | null;
}

/** Beside the verdict: what an approval would set going. */
export function Glance({ plan, terms, budget, setup }: GlanceProps): ReactNode {
  const base = terms?.repos[0];
  const detected = setup ? filledIn(setup) : [];
  const detectedFact = detected[0] && (
    <Fact label="Detected">
      <FieldLink to={detected[0].key} className="link line-clamp-2">
        <Mono>{detected.map(({ command }) => command).join(", ")}</Mono>
      </FieldLink>
    </Fact>
  );
  return (
    <Facts className="shrink-0 content-start gap-y-1.5! border-t p-4 [--label:3.75rem] @3xl:w-1/3 @3xl:min-w-80 @3xl:border-t-0 @3xl:border-l">
      {terms && base ? (
        <>
          <Fact label="Base">
            {base.baseBranch ?? "Detached HEAD"} at <Mono>{shortCommit(base.base)}</Mono>
          </Fact>
          <Fact label="Worker">{terms.workers.map(({ label }) => label).join(", ")}</Fact>
          {terms.settings.temporal && (
            <Fact label="Runs on">
              Remote workers
              <span className="block text-xs/5 text-warn">
                The base will be pushed to {terms.settings.temporal.gitRemote}
              </span>
            </Fact>
          )}
          <Fact label="Sandbox">
            <MarkLabel mark={SANDBOX_MARKS[terms.settings.sandbox.level]} size="text" />
          </Fact>
          {detectedFact}
          <Fact label="Budget">
            <a href="#budget" className="link">
              {describeBudget(budget)}
            </a>
            {setup && budget.maxUsd === null && (
              <FieldLink
                to="maxUsd"
                className="link block text-xs/5 font-medium text-warn! lg:hidden"
              >
                Set a dollar cap
              </FieldLink>
            )}
            {looseCeilings(terms).map((caveat) => (
              <span key={caveat} className="block text-xs/5 text-warn">
                {caveat}
              </span>
            ))}
          </Fact>
        </>
      ) : (
        <>
          <Fact label="Scope">{shapeOf(plan)}</Fact>
          <Fact label="Checks">{checksOf(plan)}</Fact>
          {detectedFact}
        </>
      )}
    </Facts>
  );
}
