import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import type { NodeState } from "@/lib/run/node-run";
import type { RunState } from "@/lib/run/scheduler";
import { NODE_MARKS, RUN_MARKS, type Mark, type Tone } from "@/lib/view/states";
import { GlyphIcon } from "./glyph";
import { TONE_SOFT, TONE_TEXT } from "./tone";

export function Badge({
  tone = "neutral",
  className,
  ...props
}: ComponentProps<"span"> & { tone?: Tone }): ReactNode {
  return (
    <span
      className={clsx(
        "inline-flex h-5.5 shrink-0 items-center gap-1.5 rounded-full px-2 text-xs font-medium whitespace-nowrap",
        TONE_SOFT[tone],
        TONE_TEXT[tone],
        className,
      )}
      {...props}
    />
  );
}

export function MarkBadge({ mark, ...props }: ComponentProps<"span"> & { mark: Mark }): ReactNode {
  return (
    <Badge tone={mark.tone} {...props}>
      <GlyphIcon glyph={mark.glyph} className="-ml-0.5 size-3" />
      {mark.label}
    </Badge>
  );
}

export function RunBadge({ state }: { state: RunState }): ReactNode {
  return <MarkBadge mark={RUN_MARKS[state]} data-run-state={state} />;
}

export function NodeBadge({ state }: { state: NodeState }): ReactNode {
  return <MarkBadge mark={NODE_MARKS[state]} data-node-state={state} />;
}
