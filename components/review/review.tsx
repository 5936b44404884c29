"use client";

import { Check } from "lucide-react";
import { useMemo, useState, type ReactNode } from "react";
import { parseBudgetEdits, type BudgetEdits } from "@/lib/view/budget-fields";
import type { NodeDetails } from "@/lib/view/node-details";
import { plannedDetails } from "@/lib/view/planned-details";
import type { Offer, Review as ReviewData } from "@/lib/view/review";
import { withMissingToolchains } from "@/lib/view/toolchain-overlay";
import { DetailsPanel } from "../details/details-panel";
import { Graph } from "../graph/graph";
import { ActionButton } from "../ui/action-button";
import { Section } from "../ui/section";
import type { ReviewActions } from "./actions";
import { BudgetForm } from "./budget-form";
import { Commands } from "./commands";
import { dossierChapters, type Chapter } from "./chapters";
import { Findings } from "./findings";
import { Ownership } from "./ownership";
import { Runbook } from "./runbook";
import { Terms } from "./terms";
import { Toolchains } from "./toolchains";
import { useNodeInUrl } from "./use-node-in-url";
import { Verdict } from "./verdict";
import { Workflow } from "./workflow";

interface ReviewProps {
  review: ReviewData;
  actions?: ReviewActions;
  offers?: Offer[];
  /** What a run knows about the nodes, in place of what the plan alone says. */
  details?: NodeDetails[];
  /** Buttons that come before Reject and Approve. */
  tools?: ReactNode;
  /** Notices that come before the verdict. */
  children?: ReactNode;
}

export function Review({
  review,
  actions = {},
  offers = [],
  details,
  tools,
  children,
}: ReviewProps): ReactNode {
  const { plan, findings, terms, workflow, runbook } = review;
  const { decide } = actions;
  const [selected, select] = useNodeInUrl();
  const [edits, setEdits] = useState<BudgetEdits>({});
  const [probed, setProbed] = useState(() => new Map(review.probed));

  const scene = useMemo(
    () => plan && review.scene && withMissingToolchains(review.scene, plan, probed),
    [plan, review.scene, probed],
  );
  const shown =
    selected !== null &&
    (details?.find(({ id }) => id === selected) ?? plannedDetails(review, selected));
  const { budget, invalid } = parseBudgetEdits(edits);
  const approveButton = (label: ReactNode, size: "sm" | "md"): ReactNode =>
    decide && (
      <ActionButton
        variant="primary"
        size={size}
        disabled={invalid.length > 0}
        title={invalid.length > 0 ? "Correct the budget first." : undefined}
        action={() => decide.approve(budget)}
      >
        {label}
      </ActionButton>
    );

  const candidates: (Chapter | false | null | undefined)[] = [
    findings.length > 0 && {
      id: "findings",
      title: "Findings",
      count: findings.length,
      body: <Findings findings={findings} offers={offers} actions={actions} onSelect={select} />,
    },
    scene && {
      id: "graph",
      title: "Graph",
      hint: workflow && !workflow.scene ? workflow.caption : undefined,
      body: (
        <>
          <Graph
            scene={scene}
            selected={selected}
            onSelect={select}
            gateButtons={{ approve: approveButton("Approve", "sm") }}
          />
          {shown && <DetailsPanel details={shown} onSelect={select} />}
        </>
      ),
    },
    workflow?.scene && {
      id: "phases",
      title: "Workflow phases",
      hint: workflow.caption,
      body: <Workflow scene={workflow.scene} errors={workflow.errors} />,
    },
    plan?.nodes.some(({ owns }) => owns.length > 0) && {
      id: "ownership",
      title: "Ownership",
      body: <Ownership plan={plan} overlaps={scene?.picture.arcs ?? []} onSelect={select} />,
    },
    ...(plan ? dossierChapters(plan.dossier, select) : []),
    plan && {
      id: "commands",
      title: "Commands",
      hint: "Everything that a run of this plan executes.",
      body: <Commands plan={plan} settings={terms?.settings} />,
    },
    plan &&
      plan.toolchains.length > 0 && {
        id: "toolchains",
        title: "Toolchains",
        body: (
          <Toolchains
            toolchains={plan.toolchains}
            probed={probed}
            probe={actions.probe}
            onProbed={setProbed}
          />
        ),
      },
    runbook !== undefined && { id: "runbook", title: "Runbook", body: <Runbook text={runbook} /> },
    terms && { id: "terms", title: "Base and worker", body: <Terms terms={terms} /> },
    Object.keys(review.budget).length > 0 && {
      id: "budget",
      title: "Budget",
      hint: "Going past a ceiling stops the run.",
      body: (
        <BudgetForm
          budget={review.budget}
          edits={edits}
          invalid={invalid}
          onEdit={decide && setEdits}
        />
      ),
    },
  ];
  const chapters = candidates.flatMap((chapter) => chapter || []);

  return (
    <div className="@container">
      <div className="sticky top-0 z-30 border-b bg-canvas/90 backdrop-blur">
        <div className="page flex min-h-12 flex-wrap items-center gap-x-2 max-sm:pt-2 max-sm:*:last:grow">
          <nav
            aria-label="Parts of the review"
            className="-ml-2 flex min-w-0 flex-1 overflow-x-auto mask-r-from-[calc(100%-1.5rem)] pr-6 [scrollbar-width:none] max-sm:order-last max-sm:basis-full max-sm:py-1"
          >
            {chapters.map(({ id, title, count }) => (
              <a
                key={id}
                href={`#${id}`}
                className="rounded-md px-2 py-1.5 text-xs font-medium whitespace-nowrap text-faint -outline-offset-2 hover:bg-sunken hover:text-ink"
              >
                {title}
                {count !== undefined && (
                  <span className="ml-1.5 rounded-full bg-line px-1.5 text-2xs text-muted tabular-nums">
                    {count}
                  </span>
                )}
              </a>
            ))}
          </nav>
          {tools}
          {decide && <ActionButton action={decide.reject}>Reject</ActionButton>}
          {approveButton(
            <>
              <Check aria-hidden />
              Approve and start
            </>,
            "md",
          )}
        </div>
      </div>
      <div className="page space-y-8 pt-6 pb-20">
        {children}
        <Verdict review={review} budget={{ ...review.budget, ...budget }} />
        {chapters.map(({ body, ...heading }) => (
          <Section key={heading.id} {...heading}>
            {body}
          </Section>
        ))}
      </div>
    </div>
  );
}
