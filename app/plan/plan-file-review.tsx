"use client";

import Link from "next/link";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { addFileAction, approvePlanAction, probePlanAction, rejectPlanAction } from "./actions";
import type { PlanPage } from "@/lib/pages/plan-page";
import { planUrl, runUrl, stampUrl } from "@/lib/view/urls";
import { ReviseTools } from "@/components/scout/revise-tools";
import { useOutdated } from "@/components/shell/use-outdated";
import { Button, buttonClass } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import type { ReviewActions } from "@/components/review/actions";
import { Review } from "@/components/review/review";

export function PlanFileReview({
  address,
  review,
  offers,
  unfinishedRun,
  stamp,
  children,
}: PlanPage & { children?: ReactNode }): ReactNode {
  const router = useRouter();
  const { repoDir, file, flags = {} } = address;
  const hash = review.terms?.hash;
  // What can be approved never changes under the reviewer's cursor. Anything else follows its file.
  const outdated = useOutdated(stampUrl({ repo: repoDir, file }), stamp, {
    follow: hash === undefined,
  });

  const openRun = (result: { error: string } | { run: string }) =>
    "error" in result ? result : router.push(runUrl(result.run));
  const actions: ReviewActions = {
    decide:
      hash === undefined
        ? undefined
        : {
            approve: (budget) => approvePlanAction(address, hash, budget).then(openRun),
            reject: () => rejectPlanAction(address, hash).then(openRun),
          },
    addFile: (node, owned) => addFileAction(address, node, owned),
    accept: async ({ kind }) =>
      router.replace(planUrl(repoDir, file, [...Object.keys(flags), kind]), { scroll: false }),
    probe: (shown) => probePlanAction(address, shown),
  };

  const tools = (
    <ReviseTools subject={{ kind: "file", repoDir, file }} format={review.plan?.format} />
  );
  return (
    <Review review={review} offers={offers} actions={actions} tools={tools}>
      {outdated && (
        <div role="status" className="sticky top-22 z-20 sm:top-14 rounded-xl shadow-float">
          <Callout
            tone="warn"
            glyph="alert"
            title="The file has been edited"
            actions={<Button onClick={() => router.refresh()}>Show the new version</Button>}
          >
            This page still shows the version that you opened.
          </Callout>
        </div>
      )}
      {unfinishedRun && (
        <Callout
          tone="accent"
          glyph="flag"
          title="This plan has an unfinished run"
          actions={
            <Link href={runUrl(unfinishedRun)} className={buttonClass()}>
              Open {unfinishedRun}
            </Link>
          }
        />
      )}
      {children}
    </Review>
  );
}
