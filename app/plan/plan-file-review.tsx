"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { ReviewActions } from "@/components/review/actions";
import { Review } from "@/components/review/review";
import { ReviseTools } from "@/components/scout/revise-tools";
import { useOutdated } from "@/components/shell/use-outdated";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ButtonLink } from "@/components/ui/link";
import type { PlanPage } from "@/lib/pages/plan-page";
import { RUN_MARKS } from "@/lib/view/states";
import { isOpenList } from "@/lib/view/task-list";
import { offlineUrl, runUrl, stampUrl } from "@/lib/view/urls";
import {
  addFilesAction,
  approvePlanAction,
  choosePlanAction,
  probePlanAction,
  rejectPlanAction,
  savePlanDefaultsAction,
} from "./actions";

export function PlanFileReview({
  address,
  review,
  setup,
  waiting,
  begun,
  stamps,
  children,
}: PlanPage & { children?: ReactNode }): ReactNode {
  const router = useRouter();
  const { repoDir: repo, file } = address;
  const hash = review.terms?.hash;
  // A plan that can be approved never changes under the reviewer's cursor. Their own choices do.
  const outdated = useOutdated(stampUrl({ repo, file }), stamps.file, { follow: !hash });
  useOutdated(stampUrl({ repo }), stamps.choices, { follow: !outdated });

  const openRun = (result: { error: string } | { run: string }) =>
    "error" in result ? result : router.push(runUrl(result.run));
  const actions: ReviewActions = {
    decide:
      hash === undefined
        ? undefined
        : {
            seen: hash,
            approve: (seen, answer) =>
              approvePlanAction(address, seen, begun?.id, answer).then(openRun),
            reject: begun ? undefined : (seen) => rejectPlanAction(address, seen).then(openRun),
          },
    settings: {
      name: `${repo} ${file}`,
      keep: (typed) => choosePlanAction(address, typed),
      status: begun
        ? `These are for a second run. ${begun.id} keeps the settings that you approved.`
        : "Your choices are kept with this plan as you type.",
      saveAsDefaults: () => savePlanDefaultsAction(address),
    },
    addFiles: (additions) => addFilesAction(address, additions),
    probe: (shown) => probePlanAction(address, shown),
    offline: review.plan ? offlineUrl({ repo, file }) : undefined,
  };

  const tools = (
    <ReviseTools
      subject={{ kind: "file", repoDir: repo, file }}
      format={review.plan?.format}
      canBeParallel={isOpenList(review.plan)}
    />
  );
  const open = (run: string, variant?: "primary"): ReactNode => (
    <ButtonLink href={runUrl(run)} variant={variant}>
      Open {run}
    </ButtonLink>
  );
  return (
    <Review review={review} setup={setup} actions={actions} tools={tools}>
      {outdated && (
        <div role="status" className="sticky top-22 z-20 rounded-xl shadow-float sm:top-14">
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
      {begun && (
        <Callout
          tone="accent"
          glyph="flag"
          title={begun.finished ? "This plan has been run" : "This plan has an unfinished run"}
          actions={open(begun.id, "primary")}
        >
          {RUN_MARKS[begun.state].label}. Nothing on this page changes that run.
        </Callout>
      )}
      {waiting?.differs && (
        <Callout
          tone="warn"
          glyph="alert"
          title="A run waits for approval of another version of this plan"
          actions={open(waiting.id)}
        >
          Approving here starts it with the version on this page instead.
        </Callout>
      )}
      {children}
    </Review>
  );
}
