import type { ReactNode } from "react";
import { RunReview } from "@/app/runs/[id]/run-review";
import { Callout } from "@/components/ui/callout";
import { reviewRun } from "@/lib/pages/reviews";
import { requestedRun, type RunProps } from "../requested-run";

export default async function Page({ params }: RunProps): Promise<ReactNode> {
  const run = await requestedRun((await params).id);
  const review = await reviewRun({ ...run, amendment: null }, false);
  return (
    <RunReview run={run.id} review={review}>
      <Callout
        tone="neutral"
        glyph={run.approved ? "check" : "waiting"}
        title={run.approved ? "The plan as you approved it" : "This plan has not been approved"}
      >
        The run keeps its own copy. Editing the file changes nothing here.
      </Callout>
    </RunReview>
  );
}
