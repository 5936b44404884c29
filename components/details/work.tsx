import type { ReactNode } from "react";
import { formatCount, formatUsd } from "@/lib/view/format";
import type { NodeWork } from "@/lib/view/node-details";
import { Badge, MarkBadge } from "../ui/badge";
import { Fact, Facts } from "../ui/facts";
import { Markdown } from "../ui/markdown";
import { Meter } from "../ui/meter";
import { Mono } from "../ui/mono";
import { Part } from "./part";

const CHANGES = { A: "added", M: "changed", D: "deleted" };

export function Spend({ work: { spent, meters } }: { work: NodeWork }): ReactNode {
  if (!spent) return null;
  return (
    <div
      role="group"
      aria-label="Spend"
      className="grid grid-cols-[1fr_1fr_auto] gap-x-4 rounded-lg bg-sunken px-3 py-2.5"
    >
      {meters.map((meter) => (
        <Meter key={meter.label} {...meter} />
      ))}
      <div className="text-right tabular-nums">
        <p className="text-xs text-faint">Cost</p>
        <p className="font-semibold">{formatUsd(spent.usd)}</p>
        <p className="text-2xs/3 text-faint">{formatCount(spent.tokens)} tokens</p>
      </div>
    </div>
  );
}

export function Work({
  work: { spent, attempts, changes, report, notes, ref },
}: {
  work: NodeWork;
}): ReactNode {
  return (
    <>
      <Part title="Attempts">
        <ol className="space-y-2">
          {attempts.map(({ number, mark, message, model, machine, usage }) => (
            <li key={number} className="space-y-1 wrap-anywhere">
              <p className="flex items-center gap-2">
                Attempt {number} <MarkBadge mark={mark} />
                <span className="ml-auto truncate text-xs text-faint tabular-nums">
                  {[machine, model, spent && `cost ${formatUsd(usage.usd)}`]
                    .filter(Boolean)
                    .join(" · ")}
                </span>
              </p>
              {message && <p className="text-danger">{message}</p>}
            </li>
          ))}
        </ol>
        {!ref && notes.length > 0 && <p className="text-muted">{notes.join(" ")}</p>}
      </Part>

      {ref && (
        <Part title="Changes">
          <Facts>
            <Fact label="Files">
              {changes.length === 0 && "None"}
              {changes.map(({ path, status, outside }) => (
                <span key={path} className="block">
                  <Mono>{path}</Mono> <span className="text-xs text-faint">{CHANGES[status]}</span>{" "}
                  {outside && <Badge tone="danger">not its own</Badge>}
                </span>
              ))}
            </Fact>
            <Fact label="Kept at">
              <Mono>{ref}</Mono>
            </Fact>
            <Fact label="Audit">{notes.join(" ")}</Fact>
          </Facts>
        </Part>
      )}

      {report && (
        <Part title="Report">
          {report.notes && <Markdown>{report.notes}</Markdown>}
          <Facts>
            <Fact label="Status">
              {[report.status, report.failure_type].filter(Boolean).join(", ")}
            </Fact>
            <Fact label="Verification">{report.verification}</Fact>
            <Fact label="Tests added">{report.tests_added?.join(", ")}</Fact>
            <Fact label="Also needs">{report.out_of_scope_deps?.join("; ")}</Fact>
            <Fact label="Deviations">
              {report.interface_deviations?.map(({ description }) => description).join(" ")}
            </Fact>
          </Facts>
        </Part>
      )}
    </>
  );
}
