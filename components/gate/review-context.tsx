"use client";

import { createContext, useContext, type ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import { useAction } from "@/components/ui/use-action";
import type { DecisionRequest } from "@/lib/control/decide";

interface Review {
  run: string;
  /** The revision that the page shows. Every decision carries it. */
  revision: number;
  /** The workers whose repairs are offered with a surprise. */
  troubled: string[];
}

const ReviewContext = createContext<Review | null>(null);

export function ReviewProvider({
  children,
  ...review
}: Review & { children: ReactNode }): ReactNode {
  return <ReviewContext value={review}>{children}</ReviewContext>;
}

export function useReview(): Review {
  const review = useContext(ReviewContext);
  if (!review) throw new Error("This component belongs inside the gate page.");
  return review;
}

/** `accepted` runs only if the decision is stored, so a refusal loses nothing that was typed. */
export function useDecide(): [
  pending: boolean,
  decide: (request: DecisionRequest, accepted?: () => void) => void,
] {
  const { run, revision } = useReview();
  const { decideAction } = useActions();
  const [pending, perform] = useAction();
  return [
    pending,
    (request, accepted) => perform(() => decideAction(run, request, revision), accepted),
  ];
}
