import type { ReactNode } from "react";
import type { Summary } from "@/lib/run/summary";
import { formatAge, formatUsd } from "@/lib/view/format";
import { baseName } from "@/lib/view/node-names";
import type { Mark } from "@/lib/view/states";
import { runUrl } from "@/lib/view/urls";
import { MarkBadge, RunBadge } from "../ui/badge";
import { Card } from "../ui/card";
import { RowLink } from "./row-link";

const IN_REVIEW: Mark = { label: "In review", tone: "info", glyph: "merge" };

export function RunList({ runs, now }: { runs: Summary[]; now: number }): ReactNode {
  return (
    <Card className="divide-y">
      {runs.map(
        ({
          id,
          title,
          repoDir,
          state,
          reason,
          hasChecks,
          inReview,
          wave,
          waves,
          finishedNodes,
          nodes,
          usd,
          updatedAt,
        }) => (
          <RowLink
            key={id}
            href={runUrl(id)}
            title={title}
            caption={[
              baseName(repoDir),
              id,
              formatAge(now - updatedAt),
              !hasChecks && "not checked",
              reason,
            ]
              .filter(Boolean)
              .join(" · ")}
          >
            <span className="w-36 text-xs text-faint tabular-nums">
              <span className="flex justify-between">
                <span>
                  {wave === 0 ? `${finishedNodes} of ${nodes} done` : `Wave ${wave} of ${waves}`}
                </span>
                {usd !== null && formatUsd(usd)}
              </span>
              <span
                role="img"
                aria-label={`${finishedNodes} of ${nodes} nodes finished`}
                className="mt-1.5 block h-1 overflow-hidden rounded-full bg-line"
              >
                <span
                  className="block h-full rounded-full bg-accent"
                  style={{ width: `${(100 * finishedNodes) / Math.max(1, nodes)}%` }}
                />
              </span>
            </span>
            <span className="flex sm:w-36 sm:justify-end">
              {inReview ? <MarkBadge mark={IN_REVIEW} /> : <RunBadge state={state} />}
            </span>
          </RowLink>
        ),
      )}
    </Card>
  );
}
