"use client";

import { useMemo, useState, type ReactNode } from "react";
import { kindsOf, takesFiles } from "@/lib/view/findings";
import type { NodeDetails } from "@/lib/view/node-details";
import { plannedDetails } from "@/lib/view/planned-details";
import type { Review as ReviewData } from "@/lib/view/review";
import type { SettingKey, Setup } from "@/lib/view/setup";
import { listView } from "@/lib/view/task-list";
import { termGroups } from "@/lib/view/terms";
import { withMissingToolchains } from "@/lib/view/toolchain-overlay";
import { DetailsPanel } from "../details/details-panel";
import { GateQuestions } from "../design/gate-questions";
import { useAnswer } from "../design/kept-choices";
import { Graph } from "../graph/graph";
import { FieldLink } from "../setup/field-link";
import { useTyping } from "../setup/use-typing";
import { GlyphIcon } from "../ui/glyph";
import { Section } from "../ui/section";
import type { ReviewActions } from "./actions";
import { Ceilings } from "./ceilings";
import { Commands } from "./commands";
import { dossierChapters, type Chapter } from "./chapters";
import { Approve, Reject } from "./decision";
import { Findings } from "./findings";
import { Ownership } from "./ownership";
import { ReviewSetup } from "./review-setup";
import { Runbook } from "./runbook";
import { Tasks } from "./tasks";
import { Terms } from "./terms";
import { Toolchains } from "./toolchains";
import { TopBar } from "./top-bar";
import { useNodeInUrl } from "./use-node-in-url";
import { Verdict } from "./verdict";
import { Workflow } from "./workflow";

interface ReviewProps {
  review: ReviewData;
  actions?: ReviewActions;
  /** Present where the settings can be changed. */
  setup?: Setup | null;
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
  setup,
  details,
  tools,
  children,
}: ReviewProps): ReactNode {
  const { plan, findings, terms, workflow, runbook } = review;
  const { settings } = actions;
  const { questions = [] } = review;
  const subject = settings?.name ?? "";
  const [answer, setAnswer] = useAnswer(subject, questions[0]?.id);
  const decide = actions.decide && {
    ...actions.decide,
    async approve(seen: string) {
      const result = await actions.decide?.approve(seen, answer);
      if (!result?.error) setAnswer(undefined);
      return result;
    },
  };
  const [selected, select] = useNodeInUrl();
  const typing = useTyping(settings?.name ?? "", setup, settings?.keep);
  // Settled once, so that the form does not move away while it is being filled in.
  const [formComesFirst] = useState(Boolean(setup?.needs ?? setup?.isAllThatChanges));
  const [probed, setProbed] = useState(() => new Map(review.probed));

  const scene = useMemo(
    () => plan && review.scene && withMissingToolchains(review.scene, plan, probed),
    [plan, review.scene, probed],
  );
  const list = useMemo(() => plan && listView(plan), [plan]);
  const shown =
    selected !== null &&
    (details?.find(({ id }) => id === selected) ?? plannedDetails(review, selected));
  const choose = (key: SettingKey, text: string) => {
    typing.type({ [key]: text });
    return typing.flush();
  };
  const form = setup &&
    settings && {
      id: "setup",
      title: "Set-up and budget",
      body: <ReviewSetup setup={setup} typing={typing} settings={settings} />,
    };

  const candidates: (Chapter | false | null | undefined)[] = [
    formComesFirst && form,
    findings.length > 0 && {
      id: "findings",
      title: "Findings",
      count: findings.length,
      untitled: !formComesFirst,
      body: (
        <Findings
          groups={kindsOf(findings, plan)}
          setup={setup}
          choose={choose}
          addFiles={plan && takesFiles(plan) ? actions.addFiles : undefined}
          onSelect={select}
        />
      ),
    },
    scene && {
      id: "graph",
      title: "Graph",
      // The verdict, the findings and the first wave share a laptop's first screen.
      untitled: !formComesFirst && !workflow,
      hint: workflow && !workflow.scene ? workflow.caption : undefined,
      body: (
        <>
          <Graph
            scene={scene}
            selected={selected}
            onSelect={select}
            gateButtons={{ approve: decide && <Approve small decide={decide} typing={typing} /> }}
          />
          {shown && <DetailsPanel details={shown} onSelect={select} />}
        </>
      ),
    },
    list && {
      id: "tasks",
      title: "Tasks",
      hint: list.progress,
      body: <Tasks list={list} onSelect={select} />,
    },
    !formComesFirst && form,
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
    ...(plan ? dossierChapters(plan.dossier, select, review.contracts) : []),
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
    plan &&
      terms && {
        id: "terms",
        title: "Base and worker",
        body: <Terms groups={termGroups(terms, plan)} />,
      },
    !form &&
      Object.keys(review.budget).length > 0 && {
        id: "budget",
        title: "Budget",
        hint: "Going past a ceiling stops the run.",
        body: <Ceilings budget={review.budget} />,
      },
  ];
  const chapters = candidates.flatMap((chapter) => chapter || []);

  return (
    <div className="@container">
      <TopBar
        chapters={chapters}
        offline={actions.offline}
        below={
          decide &&
          questions.length > 0 && <GateQuestions subject={subject} questions={questions} />
        }
      >
        {form && decide && review.budget.maxUsd === null && (
          <FieldLink
            to="maxUsd"
            className="flex h-8 items-center gap-1.5 rounded-md bg-warn-soft px-2.5 text-xs font-medium whitespace-nowrap text-warn max-lg:hidden"
          >
            <GlyphIcon glyph="alert" />
            No dollar cap
          </FieldLink>
        )}
        {tools}
        {decide && <Reject decide={decide} typing={typing} />}
        {decide && <Approve decide={decide} typing={typing} />}
        {setup?.needs && (
          <FieldLink to={setup.needs} look={{ variant: "primary" }}>
            Finish the set-up
          </FieldLink>
        )}
      </TopBar>
      <div className="page space-y-6 pt-5 pb-20">
        {children}
        <Verdict review={review} setup={setup} />
        {chapters.map(({ body, ...heading }) => (
          <Section key={heading.id} {...heading}>
            {body}
          </Section>
        ))}
      </div>
    </div>
  );
}
