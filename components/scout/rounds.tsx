import type { ReactNode } from "react";
import type { RoundView } from "@/lib/pages/scout-page";
import { formatDuration, formatUsd, plural } from "@/lib/view/format";
import { ROUND_MARKS } from "@/lib/view/scout";
import { FindingList } from "../editor/finding-list";
import { TurnView } from "../transcript/turn";
import { MarkBadge } from "../ui/badge";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { Mono } from "../ui/mono";

export function Rounds({ rounds }: { rounds: RoundView[] }): ReactNode {
  return (
    <div className="space-y-2.5">
      {rounds.map((round) => (
        // A round is open while it works, and folds when it is judged.
        <Round key={`${round.title} ${round.result}`} round={round} />
      ))}
    </div>
  );
}

function Round({ round }: { round: RoundView }): ReactNode {
  const { title, role, result = "working", usage, findings, discarded, turns, cut } = round;
  const spent = [
    usage.calls !== null && plural(usage.calls, "call"),
    usage.ms > 0 && formatDuration(usage.ms),
    usage.usd !== null && formatUsd(usage.usd),
  ];
  const mark = ROUND_MARKS[role === "critic" && result === "accepted" ? "reported" : result];
  return (
    <Card role="group" aria-label={title} className="divide-y">
      <Disclosure
        defaultOpen={result === "working" || result === "unfinished"}
        summary={
          <>
            <span className="shrink-0 font-medium">{title}</span>
            <span className="min-w-0 flex-1 truncate text-xs text-faint tabular-nums">
              {spent.filter(Boolean).join(" · ")}
            </span>
            <MarkBadge mark={mark} />
          </>
        }
      >
        {/* Reversed, so that the browser keeps it scrolled to the end as it grows. */}
        <div tabIndex={0} className="flex max-h-[28rem] flex-col-reverse overflow-y-auto">
          <div className="space-y-3">
            {cut && <p className="text-xs text-faint">The start of this transcript is left out.</p>}
            {turns.map((turn, index) => (
              <TurnView key={index} turn={turn} />
            ))}
            {turns.length === 0 && (
              <p className="text-faint">
                {result === "working" ? "Nothing said yet." : "It printed nothing."}
              </p>
            )}
          </div>
        </div>
      </Disclosure>
      {findings.length > 0 && <FindingList findings={findings} />}
      {discarded.length > 0 && (
        <p className="px-4 py-2.5 text-muted">
          It changed its copy of <Mono>{discarded.join(", ")}</Mono>. That was thrown away.
        </p>
      )}
    </Card>
  );
}
