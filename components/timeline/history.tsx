"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { GlyphIcon } from "@/components/ui/glyph";
import { Section } from "@/components/ui/section";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { HistoryItem } from "@/lib/view/gate/history";

const WHEN: Intl.DateTimeFormatOptions = {
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
};

export function History({ items }: { items: HistoryItem[] }): ReactNode {
  // Only the browser knows its reader's time zone.
  const hydrated = useHydrated();
  return (
    <Section title="History" count={items.length}>
      <Card className="p-4">
        <ol>
          {items.map(({ glyph, text, details = [], at, by, byPolicy }, index) => (
            <li key={index} className="group relative flex gap-3 pb-3.5 last:pb-0">
              <span className="absolute top-6 bottom-0 left-3 border-l group-last:hidden" />
              <span
                className={clsx(
                  "grid size-6 shrink-0 place-items-center",
                  byPolicy
                    ? "rounded-md bg-accent-soft text-accent"
                    : "rounded-full bg-sunken text-muted",
                )}
              >
                <GlyphIcon glyph={glyph} className="size-3" />
              </span>
              <div className="min-w-0 flex-1 pt-0.5 wrap-anywhere">
                <p className="flex justify-between gap-x-3 max-sm:flex-col sm:items-baseline">
                  <span className="font-medium">{text}</span>
                  <span className="shrink-0 text-xs text-faint tabular-nums">
                    {byPolicy ? (
                      <Badge className="h-5! bg-accent-soft! text-accent!">By policy</Badge>
                    ) : (
                      by
                    )}{" "}
                    ·{" "}
                    <time dateTime={new Date(at).toISOString()}>
                      {hydrated && new Date(at).toLocaleString(undefined, WHEN)}
                    </time>
                  </span>
                </p>
                {details.map((detail, line) => (
                  <p
                    key={line}
                    tabIndex={0}
                    className="mt-1.5 max-h-32 overflow-y-auto rounded-lg bg-sunken px-2.5 py-1.5 text-xs whitespace-pre-wrap text-muted"
                  >
                    {detail}
                  </p>
                ))}
              </div>
            </li>
          ))}
        </ol>
      </Card>
    </Section>
  );
}
