"use client";

import type { ReactNode } from "react";
import { useUnsentNotes } from "@/components/conversation/use-unsent";
import { useActions } from "@/components/shell/actions";
import { ActionButton } from "@/components/ui/action-button";
import { withNotes } from "@/lib/view/gate/typed-notes";
import type { Offer } from "@/lib/view/gate/offers";
import { useReview } from "./review-context";

export function OfferButtons({ offers = [], size }: { offers?: Offer[]; size?: "sm" }): ReactNode {
  const { run, revision } = useReview();
  const { decideAction } = useActions();
  const [notes, setNotes] = useUnsentNotes(run);
  return offers.map((offer) => {
    const { label, primary, request, carried } = withNotes(offer, notes);
    const decide = async () => {
      const result = await decideAction(run, request, revision);
      if (!result.error && carried.length > 0)
        setNotes((all) => all.filter(({ node }) => !carried.includes(node)));
      return result;
    };
    return (
      <ActionButton
        key={offer.label}
        action={decide}
        size={size}
        variant={primary ? "primary" : "secondary"}
        className="max-w-full"
      >
        <span className="truncate">{label}</span>
      </ActionButton>
    );
  });
}
