"use client";

import type { ReactNode } from "react";
import { FileList } from "@/components/diff/file-list";
import { NodeBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Clamp } from "@/components/ui/clamp";
import { Code } from "@/components/ui/code";
import { Fact, Facts } from "@/components/ui/facts";
import { Link } from "@/components/ui/link";
import { Markdown } from "@/components/ui/markdown";
import type { ChangeGroup } from "@/lib/view/gate/gate";
import type { WorkerView } from "@/lib/view/gate/workers";
import { nodeUrl } from "@/lib/view/urls";
import { Repairs } from "./repairs";
import { useReview } from "./review-context";
import { ReviewedFile } from "./reviewed-file";

export function WorkerChanges({
  group: { worker, title, files },
  split,
}: {
  group: ChangeGroup;
  split: boolean;
}): ReactNode {
  return (
    <Card role="group" aria-label={worker ? `Work of ${worker.title}` : title}>
      <div className="space-y-2 px-4 pt-3 pb-2">
        {worker ? (
          <WorkerSummary worker={worker} />
        ) : (
          <h3 className="pb-1 font-semibold">{title}</h3>
        )}
      </div>
      {files.length > 0 && (
        <div className="rounded-b-xl border-t bg-canvas p-1.5 sm:p-2">
          <FileList
            files={files}
            draw={(file) => <ReviewedFile file={file} owner={worker?.id ?? null} split={split} />}
          />
        </div>
      )}
    </Card>
  );
}

function WorkerSummary({ worker }: { worker: WorkerView }): ReactNode {
  const { run, troubled } = useReview();
  const { report, exchange, result } = worker;
  const asWritten = (text?: string): ReactNode =>
    text && (
      <Clamp text={text}>
        <p className="whitespace-pre-wrap text-muted">{text}</p>
      </Clamp>
    );
  const asMarkdown = (text?: string): ReactNode =>
    text && (
      <Clamp text={text}>
        <Markdown className="text-muted">{text}</Markdown>
      </Clamp>
    );
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2.5 gap-y-1">
        <h3 className="min-w-0 text-base font-semibold tracking-tight wrap-anywhere">
          <Link href={nodeUrl(run, worker.id)} className="hover:text-accent">
            {worker.title}
          </Link>
        </h3>
        <NodeBadge state={worker.state} />
        <p className="min-w-0 wrap-anywhere text-muted">{worker.headline}</p>
        <p className="text-xs text-faint tabular-nums sm:ml-auto">{worker.facts.join(" · ")}</p>
      </div>
      {(exchange.length > 0 || report || result) && (
        <Facts className="gap-y-1! [--label:4.75rem]">
          {exchange.map(({ label, text }, at) => (
            <Fact key={at} label={label}>
              {asWritten(text)}
            </Fact>
          ))}
          <Fact label="Report">{asMarkdown(report?.notes)}</Fact>
          <Fact label="Self-check">{asMarkdown(report?.verification)}</Fact>
          <Fact label="New tests">{asWritten(report?.tests_added?.join(", "))}</Fact>
          <Fact label="Result">
            {result && (
              <Code language="json" className="max-h-64">
                {result}
              </Code>
            )}
          </Fact>
        </Facts>
      )}
      <Repairs worker={worker} quiet first={!troubled.includes(worker.id)} />
    </>
  );
}
