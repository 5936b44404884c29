import type { ReactNode } from "react";
import { GlyphIcon } from "@/components/ui/glyph";
import type { Turn } from "@/lib/view/gate/conversation";
import { ToolCalls } from "./tool-calls";

const AS_WRITTEN = "min-w-0 wrap-anywhere whitespace-pre-wrap";

export function TurnView({ turn }: { turn: Turn }): ReactNode {
  switch (turn.type) {
    case "calls":
      return <ToolCalls calls={turn.calls} />;
    case "text":
      if (turn.stream === "stdout")
        return <p className={`${AS_WRITTEN} leading-relaxed`}>{turn.text.trim()}</p>;
      return (
        <div className="border-l-2 border-line-strong pl-3">
          <p className="text-2xs text-faint">stderr</p>
          <p className={`${AS_WRITTEN} font-mono text-xs text-muted`}>{turn.text}</p>
        </div>
      );
    case "refused":
      return (
        <p className="flex gap-2 rounded-lg bg-danger-soft px-3 py-2 text-xs text-danger">
          <GlyphIcon glyph="stop" className="mt-px" />
          <span className={AS_WRITTEN}>
            <strong>{turn.name} was refused.</strong> {turn.reason}
          </span>
        </p>
      );
    case "notice":
      return (
        <p className="flex gap-2 rounded-lg bg-sunken px-3 py-2 text-xs text-muted">
          <GlyphIcon glyph="flag" className="mt-px" />
          <span className={AS_WRITTEN}>{turn.text}</span>
        </p>
      );
  }
}
