import type { ReactNode } from "react";
import { describeSamples } from "@/lib/view/commands";
import { formatName, sizeOf, SUITABILITY_MARKS, validityOf, type Review } from "@/lib/view/review";
import type { SettingKey, Setup } from "@/lib/view/setup";
import { describeWholeOwners, ownsEverything } from "@/lib/view/task-list";
import { MarkBadge } from "../ui/badge";
import { Callout } from "../ui/callout";
import { Card } from "../ui/card";
import { Clamp } from "../ui/clamp";
import { Markdown } from "../ui/markdown";
import { Mono } from "../ui/mono";
import { Glance } from "./glance";
import { Rating } from "./rating";

const NEEDED: Partial<Record<SettingKey, string>> = {
  worker: "Choose one below, or name any program as the command.",
  repo: "Say below where it is.",
};

export function Verdict({ review, setup }: { review: Review; setup?: Setup | null }): ReactNode {
  const { plan, findings, terms, obstacle, budget } = review;
  const { verdict, suitability, overallRisk, critic } = plan?.dossier ?? {};
  const validity = validityOf(findings);
  const isFinished =
    plan?.taskList?.tasks.every(({ done }) => done) &&
    plan.nodes.every(({ kind }) => kind !== "agent");
  const samples = plan && describeSamples(plan, terms?.settings);
  const wide = plan?.nodes.filter(ownsEverything).map(({ id }) => id) ?? [];
  return (
    <section aria-label="Verdict" className="space-y-3">
      <Card className="flex flex-col @3xl:flex-row">
        <div className="min-w-0 flex-1 space-y-2.5 p-4">
          <div className="flex flex-wrap items-center gap-2">
            <h2 className="mr-1 text-base font-semibold tracking-tight">
              {plan ? sizeOf(plan) : "This file cannot be read"}
            </h2>
            {verdict && <MarkBadge mark={SUITABILITY_MARKS[verdict]} />}
            <MarkBadge mark={validity} />
            <Rating name="Risk" value={overallRisk} />
            <Rating name="Critic" value={critic?.verdict} />
            {plan && <span className="ml-auto text-xs text-faint">{formatName(plan)}</span>}
          </div>
          {validity.tone === "danger" && (
            <p className="text-muted">
              {verdict === "NOT_SUITABLE"
                ? "The scout advises against parallel agents, so there is nothing to approve."
                : "It cannot be approved until its errors are fixed."}
            </p>
          )}
          {isFinished && <p className="text-muted">Every task of this list is done.</p>}
          {plan?.format === "task" && (
            <Clamp short text={plan.nodes.find(ownsEverything)?.task ?? ""}>
              <p className="whitespace-pre-wrap">{plan.nodes.find(ownsEverything)?.task}</p>
            </Clamp>
          )}
          {wide.length > 0 && <p className="text-muted">{describeWholeOwners(wide)}</p>}
          {samples && <p className="max-w-[54rem] text-muted">{samples}</p>}
          {suitability && (
            <Clamp short text={suitability}>
              <Markdown className="max-w-[54rem] text-muted">{suitability}</Markdown>
            </Clamp>
          )}
          {plan?.problemRef && (
            <p className="text-muted">
              The problem is stated in <Mono>{plan.problemRef}</Mono>.
            </p>
          )}
        </div>
        {plan && !plan.viewOnly && (
          <Glance plan={plan} terms={terms} budget={budget} setup={setup} />
        )}
      </Card>
      {obstacle && !isFinished && (
        <Callout
          tone="warn"
          glyph="alert"
          title={setup?.needs ? "One more setting is needed" : "This plan cannot be run here"}
        >
          {obstacle} {setup?.needs && NEEDED[setup.needs]}
        </Callout>
      )}
    </section>
  );
}
