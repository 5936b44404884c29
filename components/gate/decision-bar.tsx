"use client";

import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { GlyphIcon } from "@/components/ui/glyph";
import { TONE_SOFT, TONE_TEXT } from "@/components/ui/tone";
import type { GateQuestion } from "@/lib/view/design/gate-questions";
import type { Verdict } from "@/lib/view/gate/verdict";
import { useComments } from "./comments-context";
import { OfferButtons } from "./offer-buttons";
import { SendComments } from "./send-comments";
import { useLandingChoices } from "./use-landing-choices";

export function DecisionBar({
  verdict: { mark, title, detail, offers: plain, link },
  questions,
}: {
  verdict: Verdict;
  questions: GateQuestion[];
}): ReactNode {
  const { comments, canSend } = useComments();
  const unsent = canSend ? comments.filter(({ aside }) => !aside).length : 0;
  const asked = questions.map(({ text }) => text).join(" ");
  const { applied } = useLandingChoices();
  const offers = plain.map((offer) => ({ ...offer, request: applied(offer.request) }));
  return (
    <section aria-label="Decision" className="top-0 z-20 border-b bg-surface lg:sticky">
      <div className="page flex flex-wrap items-center gap-x-6 gap-y-3 py-3 lg:h-16 lg:flex-nowrap lg:py-0">
        <div className="flex min-w-0 flex-1 basis-80 items-center gap-3">
          <span
            className={clsx(
              "grid size-9 shrink-0 place-items-center rounded-full",
              TONE_SOFT[mark.tone],
              TONE_TEXT[mark.tone],
            )}
          >
            <GlyphIcon glyph={mark.glyph} className="size-4.5" />
          </span>
          <div role="status" className="min-w-0">
            <h2 className="text-base font-semibold tracking-tight wrap-anywhere lg:truncate">
              {title}
            </h2>
            {detail && (
              <p title={detail} className="line-clamp-3 wrap-anywhere text-muted lg:line-clamp-1">
                {detail}
              </p>
            )}
          </div>
        </div>
        {/* The page shows it in full below, but only this bar stays in view. */}
        {asked && (
          <p
            title={asked}
            className="line-clamp-2 max-w-sm min-w-0 font-medium wrap-anywhere text-accent lg:text-right"
          >
            {asked}
          </p>
        )}
        <div className="flex max-w-full flex-wrap items-center gap-2 lg:shrink-0">
          {unsent > 0 && <SendComments count={unsent} />}
          <OfferButtons
            offers={unsent > 0 ? offers.map((offer) => ({ ...offer, primary: false })) : offers}
          />
          {link && (
            <Link href={link.href} className={buttonClass()}>
              {link.label}
            </Link>
          )}
        </div>
      </div>
    </section>
  );
}
