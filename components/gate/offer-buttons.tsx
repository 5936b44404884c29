"use client";

import type { ReactNode } from "react";
import { DecisionButton } from "@/components/ui/decision-button";
import type { Offer } from "@/lib/view/gate/offers";
import { useReview } from "./review-context";

export function OfferButtons({ offers = [], size }: { offers?: Offer[]; size?: "sm" }): ReactNode {
  const { run, revision } = useReview();
  return offers.map(({ label, primary, request }) => (
    <DecisionButton
      key={label}
      run={run}
      revision={revision}
      request={request}
      size={size}
      variant={primary ? "primary" : "secondary"}
      className="max-w-full"
    >
      <span className="truncate">{label}</span>
    </DecisionButton>
  ));
}
