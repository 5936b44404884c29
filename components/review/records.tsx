import type { ReactNode } from "react";
import type { Dossier } from "@/lib/plan/dossier";
import { plural, shortCommit } from "@/lib/view/format";
import { levelTone } from "@/lib/view/review";
import { Badge } from "../ui/badge";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { Markdown } from "../ui/markdown";
import { Mono } from "../ui/mono";
import { NodeChip } from "../ui/node-chip";

function Rating({ children }: { children: string }): ReactNode {
  return <Badge tone={levelTone(children)}>{children || "unknown"}</Badge>;
}

export function Critic({
  critic,
  onSelect,
}: {
  critic: NonNullable<Dossier["critic"]>;
  onSelect: (id: string) => void;
}): ReactNode {
  const quiet = critic.reviews.filter(({ issues }) => issues.length === 0);
  return (
    <Card className="divide-y *:flex *:items-start *:gap-3 *:px-4 *:py-3">
      <div>
        <Rating>{critic.verdict}</Rating>
        <Markdown className="text-muted">{critic.summary}</Markdown>
      </div>
      {critic.reviews
        .filter(({ issues }) => issues.length > 0)
        .map(({ node, verdict, issues }, index) => (
          <div key={index}>
            <NodeChip onClick={() => onSelect(node)}>{node}</NodeChip>
            <div className="min-w-0 flex-1 space-y-1.5">
              {issues.map((issue, at) => (
                <Markdown key={at}>{issue}</Markdown>
              ))}
            </div>
            <Rating>{verdict}</Rating>
          </div>
        ))}
      {quiet.length > 0 && (
        <p className="wrap-anywhere text-faint">
          No issue raised:{" "}
          {quiet.map(({ node, verdict }) => `${node} (${verdict || "unknown"})`).join(", ")}
        </p>
      )}
    </Card>
  );
}

export function History({
  history: { state, completedOn, reports },
}: {
  history: NonNullable<Dossier["history"]>;
}): ReactNode {
  return (
    <Card className="divide-y">
      <p className="flex items-center gap-3 px-4 py-3 text-muted">
        <Rating>{state}</Rating>
        {[completedOn, plural(reports.length, "report")].filter(Boolean).join(" · ")}
      </p>
      {reports.length > 0 && (
        <Disclosure summary="What each agent reported">
          {reports.map(({ node, status, commit, files, notes }, index) => (
            <div key={index} className="space-y-1 border-t pt-3">
              <p className="flex items-center gap-2">
                <span className="font-medium">{node}</span>
                <Rating>{status}</Rating>
                <Mono className="ml-auto text-faint">{shortCommit(commit)}</Mono>
              </p>
              <Markdown className="text-muted">{notes}</Markdown>
              <Mono className="block text-faint">{files.join(", ")}</Mono>
            </div>
          ))}
        </Disclosure>
      )}
    </Card>
  );
}
