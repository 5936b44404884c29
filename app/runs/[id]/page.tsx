import type { ReactNode } from "react";
import { RunReview } from "@/components/review/run-review";
import { LiveGraph } from "@/components/run/live-graph";
import { Meters } from "@/components/run/meters";
import { SituationBar } from "@/components/run/situation-bar";
import { Callout } from "@/components/ui/callout";
import { reviewRun } from "@/lib/control/pages/reviews";
import { livePage, openOffers, runHeading } from "@/lib/control/pages/run-page";
import { requestedRun, type RunProps } from "./requested-run";

interface Props extends RunProps {
  searchParams: Promise<{ node?: string | string[] }>;
}

export default async function Page({ params, searchParams }: Props): Promise<ReactNode> {
  const run = await requestedRun((await params).id);
  const { id, revision, approved, amendment } = run;

  if (runHeading(run).state === "awaiting-approval") {
    const [review, offers] = await Promise.all([reviewRun(run, true), openOffers(run)]);
    return (
      <RunReview run={id} review={review} pending={{ revision, offers }}>
        {approved && amendment && (
          <Callout tone="accent" glyph="person" title="This is a revision of an approved plan">
            It has no effect until you approve it.{" "}
            {amendment.rerun.length > 0
              ? `These run again: ${amendment.rerun.join(", ")}.`
              : "No finished node runs again."}
          </Callout>
        )}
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
      <Meters meters={meters} />
      <LiveGraph run={id} revision={revision} scene={scene} details={details} />
    </div>
  );
}
