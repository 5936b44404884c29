import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { LiveQuestions } from "@/components/conversation/live-questions";
import { FollowHome } from "@/components/home/follow-home";
import { OpenPlanButton, PlanDrop } from "@/components/home/plan-drop";
import { PlanList } from "@/components/home/plan-list";
import { OpenRepository, RepositoryTools } from "@/components/home/repositories";
import { RunList } from "@/components/home/run-list";
import { RunPages } from "@/components/home/run-pages";
import { TaskBox } from "@/components/home/task-box";
import { NewPlanLink } from "@/components/scout/new-plan-link";
import { ScoutList } from "@/components/scout/scout-list";
import { Callout } from "@/components/ui/callout";
import { Empty } from "@/components/ui/empty";
import { Section } from "@/components/ui/section";
import { homePage } from "@/lib/pages/home-page";
import type { QueryProps } from "./page-props";
import { forgetRepositoryAction, openRepositoryAction } from "./settings/actions";

const requestedHome = cache(homePage);

export async function generateMetadata(): Promise<Metadata> {
  const { needsMe, questions } = await requestedHome();
  const length = needsMe.length + questions.length;
  return { title: { absolute: length > 0 ? `(${length}) Wavegate` : "Wavegate" } };
}

export default async function Page({ searchParams }: QueryProps): Promise<ReactNode> {
  const query = await searchParams;
  const { questions, needsMe, running, inReview, finished, scouts, repos, problems, stamp, now } =
    await requestedHome();
  return (
    <div className="page space-y-9 pt-7 pb-20">
      <h1 className="sr-only">Runs and plans</h1>
      <FollowHome stamp={stamp} />
      {repos[0] && <PlanDrop repo={repos[0].dir} />}
      {problems.map((problem) => (
        <Callout key={problem} tone="warn" glyph="alert" title={problem} />
      ))}

      <Section title="Needs you" count={needsMe.length + questions.length || undefined}>
        <LiveQuestions questions={questions} namesRuns className="mb-2.5" />
        {needsMe.length > 0 && <RunPages name="waiting" query={query} runs={needsMe} now={now} />}
        {needsMe.length + questions.length === 0 && (
          <Empty title="Nothing is waiting for you">
            A run appears here when it reaches a gate, cannot go on or has a question.
          </Empty>
        )}
      </Section>
      {inReview.length > 0 && (
        <Section title="In review" count={inReview.length}>
          <RunPages name="review" query={query} runs={inReview} now={now} />
        </Section>
      )}
      {running.length > 0 && (
        <Section title="Running" count={running.length}>
          <RunList runs={running} now={now} />
        </Section>
      )}
      {scouts.length > 0 && (
        <Section title="Scouts" count={scouts.length}>
          <ScoutList scouts={scouts} now={now} />
        </Section>
      )}
      {repos.map(({ dir, name, plans }) => (
        <Section
          key={dir}
          title={<span title={dir}>Plans in {name}</span>}
          count={plans.length || undefined}
          aside={
            <>
              <RepositoryTools dir={dir} name={name} forget={forgetRepositoryAction} />
              <OpenPlanButton repo={dir} />
              <NewPlanLink repo={dir} />
            </>
          }
        >
          <TaskBox repo={dir} name={name} />
          <PlanList repo={dir} plans={plans} />
        </Section>
      ))}
      <OpenRepository open={openRepositoryAction} />
      {finished.length > 0 && (
        <Section title="Finished" count={finished.length}>
          <RunPages name="finished" query={query} runs={finished} now={now} />
        </Section>
      )}
    </div>
  );
}
