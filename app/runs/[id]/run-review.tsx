"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { decideAction } from "@/app/actions";
import { addFileToRunAction, probeRunAction } from "./actions";
import type { DecisionRequest } from "@/lib/control/decide";
import type { Offer, Review as ReviewData } from "@/lib/view/review";
import { ReviseTools } from "@/components/scout/revise-tools";
import type { ReviewActions } from "@/components/review/actions";

// A run's page shows this only until it is approved, and loads faster without it.
const Review = dynamic(() => import("@/components/review/review").then((module) => module.Review));

interface RunReviewProps {
  run: string;
  review: ReviewData;
  /** Present while the run awaits approval. */
  pending?: { revision: number; offers: Offer[] };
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

  const decide = (request: DecisionRequest) => decideAction(run, request, pending.revision);
  const actions: ReviewActions = {
    decide: {
      approve: (budget) => decide({ kind: "approve", hash: review.terms?.hash, budget }),
      reject: () => decide({ kind: "reject" }),
    },
    addFile: (node, file) => addFileToRunAction(run, node, file, pending.revision),
    accept: ({ kind, values }) => decide({ kind: "amend", flags: { [kind]: values } }),
    probe,
  };
  const subject = { kind: "run", id: run, revision: pending.revision } as const;
  const tools = <ReviseTools subject={subject} format={review.plan?.format} />;
  return (
    <Review review={review} offers={pending.offers} actions={actions} tools={tools}>
      {children}
    </Review>
  );
}
