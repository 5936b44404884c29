"use client";

import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { MarkBadge } from "@/components/ui/badge";
import { Code } from "@/components/ui/code";
import { plural } from "@/lib/view/format";
import type { Call } from "@/lib/view/gate/conversation";
import { NODE_MARKS } from "@/lib/view/states";

/** Of a longer stretch of calls, only the latest are listed until the rest are asked for. */
const LISTED = 8;

export function ToolCalls({ calls }: { calls: Call[] }): ReactNode {
  const [all, setAll] = useState(false);
  const hidden = all ? 0 : Math.max(0, calls.length - LISTED);
  return (
    <div className="divide-y overflow-clip rounded-lg border">
      {hidden > 0 && (
        <button
          type="button"
          onClick={() => setAll(true)}
          className="w-full px-3 py-1.5 text-left text-xs text-faint -outline-offset-2 hover:text-ink"
        >
          Show {plural(hidden, "earlier call")}
        </button>
      )}
      {calls.slice(hidden).map((call, index) => (
        <ToolCall key={hidden + index} call={call} />
      ))}
    </div>
  );
}

function ToolCall({ call: { name, summary, input, result } }: { call: Call }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="group flex min-h-8 w-full items-center gap-2 px-2.5 text-left text-xs -outline-offset-2 hover:bg-sunken"
      >
        <ChevronRight
          size={13}
          aria-hidden
          className="shrink-0 text-faint transition group-aria-expanded:rotate-90"
        />
        <span className="max-w-1/2 shrink-0 truncate font-medium">{name}</span>
        <span className="min-w-0 flex-1 truncate font-mono text-faint">{summary}</span>
        {result?.failed && <MarkBadge mark={NODE_MARKS.failed} />}
      </button>
      {open && (
        <div className="space-y-1.5 px-2.5 pt-1 pb-2.5">
          {input && (
            <Code wrap className="max-h-64">
              {input}
            </Code>
          )}
          <p className="text-xs text-faint">{result ? "Result" : "No result is recorded."}</p>
          {result && (
            <Code wrap className="max-h-64">
              {result.output || "(empty)"}
            </Code>
          )}
        </div>
      )}
    </div>
  );
}
