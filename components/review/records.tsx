import type { ReactNode } from "react";
import type { Dossier } from "@/lib/plan/dossier";
import { plural, shortCommit } from "@/lib/view/format";
import { Card } from "../ui/card";
import { Disclosure } from "../ui/disclosure";
import { Markdown } from "../ui/markdown";
import { Mono } from "../ui/mono";
import { NodeChip } from "../ui/node-chip";
import { Rating } from "./rating";

export function Critic({
  critic,
  onSelect,
}: {
  critic: NonNullable<Dossier["critic"]>;
  onSelect: (id: string) => void;
}): ReactNode {
  const quiet = critic.reviews.filter(({ issues }) => issues.length === 0);
  return (
    <Card className="divide-y">
      <div className="flex items-start gap-3 px-4 py-3">
        <Rating value={critic.verdict} />
        <Markdown className="text-muted">{critic.summary}</Markdown>
      </div>
      {critic.reviews
        .filter(({ issues }) => issues.length > 0)
        .map(({ node, verdict, issues }, index) => (
          <Disclosure
            key={index}
            summary={
              <>
                <span className="shrink-0 font-medium">{node}</span>
                <span className="flex-1 truncate text-muted">{issues[0]}</span>
                <Rating value={verdict} />
              </>
            }
          >
            {issues.map((issue, at) => (
              <Markdown key={at}>{issue}</Markdown>
            ))}
            <NodeChip onClick={() => onSelect(node)}>Open {node}</NodeChip>
          </Disclosure>
        ))}
      {quiet.length > 0 && (
        <p className="px-4 py-3 wrap-anywhere text-faint">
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
        <Rating value={state} />
        {[completedOn, plural(reports.length, "report")].filter(Boolean).join(" · ")}
      </p>
      {reports.length > 0 && (
        <Disclosure summary="What each agent reported">
          {reports.map(({ node, status, commit, files, notes }, index) => (
            <div key={index} className="space-y-1 border-t pt-3">
              <p className="flex items-center gap-2">
                <span className="font-medium">{node}</span>
                <Rating value={status} />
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
