import type { ReactNode } from "react";
import { PlanChanges } from "@/components/editor/plan-changes";
import { runSetup } from "@/lib/pages/setup";
import { RunReview } from "./run-review";
import { LiveGraph } from "@/components/run/live-graph";
import { LiveMeters } from "@/components/run/live-meters";
import { SituationBar } from "@/components/run/situation-bar";
import { reviewRun } from "@/lib/pages/reviews";
import { runChanges } from "@/lib/pages/revisions";
import { livePage, runHeading } from "@/lib/pages/run-page";
import { requestedRun, type RunProps } from "./requested-run";

interface Props extends RunProps {
  searchParams: Promise<{ node?: string | string[] }>;
}

export default async function Page({ params, searchParams }: Props): Promise<ReactNode> {
  const run = await requestedRun((await params).id);
  const { id, seq, revision } = run;

  if (runHeading(run).state === "awaiting-approval") {
    const [review, setup] = await Promise.all([reviewRun(run, true), runSetup(run)]);
    return (
      <RunReview run={id} review={review} pending={{ revision, setup }}>
        <PlanChanges changes={await runChanges(run)} />
      </RunReview>
    );
  }

  const { situation, meters, scene, details } = await livePage(
    run,
    [(await searchParams).node].flat()[0],
  );
  return (
    <div className="page @container space-y-4 pt-5 pb-16">
      <SituationBar run={id} revision={revision} situation={situation} />
      <LiveMeters run={id} seq={seq} meters={meters} />
      <LiveGraph run={id} seq={seq} revision={revision} scene={scene} details={details} />
    </div>
  );
}
