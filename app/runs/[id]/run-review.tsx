"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { decideAction } from "@/app/actions";
import type { Setup } from "@/lib/view/setup";
import {
  addFilesToRunAction,
  chooseRunAction,
  probeRunAction,
  saveRunDefaultsAction,
} from "./actions";
import type { Review as ReviewData } from "@/lib/view/review";
import { ReviseTools } from "@/components/scout/revise-tools";
import type { ReviewActions } from "@/components/review/actions";
import { isOpenList } from "@/lib/view/task-list";

// A run's page shows this only until it is approved, and loads faster without it.
const Review = dynamic(() => import("@/components/review/review").then((module) => module.Review));

interface RunReviewProps {
  run: string;
  review: ReviewData;
  /** Present while the run awaits approval. */
  pending?: { revision: number; setup: Setup };
  children?: ReactNode;
}

export function RunReview({ run, review, pending, children }: RunReviewProps): ReactNode {
  const probe: ReviewActions["probe"] = (shown) => probeRunAction(run, shown);
  if (!pending)
    return (
      <Review review={review} actions={{ probe }}>
        {children}
      </Review>
    );

  const actions: ReviewActions = {
    decide: {
      seen: String(pending.revision),
      approve: (seen, answer) => decideAction(run, { kind: "approve", answer }, Number(seen)),
      reject: (seen) => decideAction(run, { kind: "reject" }, Number(seen)),
    },
    settings: {
      name: run,
      keep: (typed) => chooseRunAction(run, typed),
      status: "Your choices go into this run as you type.",
      saveAsDefaults: () => saveRunDefaultsAction(run),
    },
    addFiles: (additions) => addFilesToRunAction(run, additions, pending.revision),
    probe,
  };
  const subject = { kind: "run", id: run, revision: pending.revision } as const;
  const tools = (
    <ReviseTools
      subject={subject}
      format={review.plan?.format}
      canBeParallel={isOpenList(review.plan)}
    />
  );
  return (
    <Review review={review} setup={pending.setup} actions={actions} tools={tools}>
      {children}
    </Review>
  );
}
