"use client";

import { useLayoutEffect, useMemo, useRef, type ReactNode } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { GlyphIcon } from "@/components/ui/glyph";
import { conversationOf, isLong } from "@/lib/view/gate/conversation";
import { formatBytes, STEP_BYTES } from "@/lib/view/gate/transcript-window";
import { TurnView } from "./turn";
import { useTranscript } from "./use-transcript";

const NEAR_END_PX = 48;
const LAID_OUT_WHEN_SEEN = "[contain-intrinsic-size:auto_50rem] [content-visibility:auto]";

interface TranscriptProps {
  run: string;
  node: string;
  attempt: number;
}

/** One attempt as a conversation. It follows a running worker, and holds about one page at a time. */
export function Transcript(props: TranscriptProps): ReactNode {
  return <Conversation key={JSON.stringify(props)} {...props} />;
}

function Conversation({ run, node, attempt }: TranscriptProps): ReactNode {
  const { slices, error, goTo } = useTranscript(run, node, attempt);
  const turns = useMemo(() => conversationOf(slices.flatMap(({ entries }) => entries)), [slices]);
  // Laying out text is most of a page's cost. Only its end must be exact, to be scrolled to.
  const lastLong = turns.findLastIndex(isLong);
  const scroller = useRef<HTMLDivElement>(null);
  const pinned = useRef<"start" | "end" | null>(null);
  const from = slices[0]?.offset ?? 0;
  const { next = 0, size = 0, live = false } = slices.at(-1) ?? {};

  useLayoutEffect(() => {
    if (live) pinned.current ??= "end";
  }, [live]);
  useLayoutEffect(() => {
    const box = scroller.current;
    if (box && pinned.current) box.scrollTop = pinned.current === "end" ? box.scrollHeight : 0;
  }, [turns]);

  const jump = (offset: number, to: "start" | "end", following = false): void => {
    pinned.current = to;
    goTo({ offset: Math.max(0, offset), following });
  };

  return (
    <div className="min-w-0 overflow-clip rounded-lg border bg-surface">
      <div
        ref={scroller}
        role="group"
        aria-label={`Transcript of ${node}, attempt ${attempt}`}
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          pinned.current =
            box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX ? "end" : null;
        }}
        className="max-h-[32rem] space-y-3 overflow-y-auto p-3 -outline-offset-2"
      >
        {turns.map((turn, index) => (
          <div
            key={`${from}-${index}`}
            className={isLong(turn) && index < lastLong ? LAID_OUT_WHEN_SEEN : undefined}
          >
            <TurnView turn={turn} />
          </div>
        ))}
        {turns.length === 0 && !live && !error && (
          <p className="text-faint">
            {slices.length === 0 ? "Loading the transcript…" : "Nothing is recorded here."}
          </p>
        )}
        {live && !error && (
          <p className="flex items-center gap-2 text-xs text-info">
            <GlyphIcon glyph="busy" /> Still working
          </p>
        )}
        {error && (
          <p className="flex flex-wrap items-center gap-3 text-danger">
            {error}
            <Button size="sm" onClick={() => jump(from, "end", true)}>
              Try again
            </Button>
          </p>
        )}
      </div>
      {(from > 0 || size - from > STEP_BYTES) && (
        <div className="flex flex-wrap items-center border-t py-1 pr-1 pl-3">
          <p className="mr-auto text-xs text-faint tabular-nums">
            Showing {formatBytes(from)} to {formatBytes(next)} of {formatBytes(size)}
          </p>
          <Pager label="Start" disabled={from === 0} onClick={() => jump(0, "start")} />
          <Pager
            label="Earlier"
            disabled={from === 0}
            onClick={() => jump(from - STEP_BYTES, "end")}
          />
          <Pager label="Later" disabled={next >= size} onClick={() => jump(next, "start")} />
          <Pager
            label="End"
            disabled={next >= size && !live}
            onClick={() => jump(size - STEP_BYTES, "end", true)}
          />
        </div>
      )}
    </div>
  );
}

function Pager({ label, ...props }: ButtonProps & { label: string }): ReactNode {
  return (
    <Button size="sm" variant="ghost" {...props}>
      {label}
    </Button>
  );
}
