"use client";

import { useEffect, useRef, type ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Mono } from "@/components/ui/mono";
import { Section } from "@/components/ui/section";
import type { HandsOn as View, HandsOnRow } from "@/lib/view/gate/hands-on";
import { OfferButtons } from "./offer-buttons";
import { useReview } from "./review-context";
import { usePreviewLog } from "./use-preview";

export function HandsOn({ workspace, app, preview, base }: View): ReactNode {
  const log = usePreviewLog(useReview().run, preview);
  const [own] = workspace.folders;
  const url = preview.phase === "serving" && preview.url;
  return (
    <Section title="Hands on">
      <Card className="divide-y">
        <Row
          label="Workspace"
          row={workspace}
          hint={!own && "A checkout of the result, ready to edit and run."}
          link={
            own && (
              <a href={own.editorHref} className={buttonClass({ size: "sm" })}>
                Open in VS Code
              </a>
            )
          }
        >
          {workspace.folders.map(({ path }) => (
            <Mono key={path} className="block select-all">
              {path}
            </Mono>
          ))}
        </Row>
        {app && (
          <Row
            label="Try it"
            row={app}
            hint={!url && "Serves the workspace until the run leaves this gate."}
            below={log && <Log text={log} />}
          >
            {url && (
              <a href={url} target="_blank" rel="noreferrer noopener" className="link">
                {url}
              </a>
            )}
          </Row>
        )}
        {base && <Row label="Base" row={base} />}
      </Card>
    </Section>
  );
}

interface RowProps {
  label: string;
  row: HandsOnRow;
  /** Shown while there is nothing else to say. */
  hint?: string | false;
  link?: ReactNode;
  below?: ReactNode;
  children?: ReactNode;
}

function Row({ label, row, hint, link, below, children }: RowProps): ReactNode {
  return (
    <div role="group" aria-label={label} className="space-y-2 px-4 py-2.5">
      <div className="flex flex-wrap items-baseline gap-x-3 gap-y-1.5">
        <h3 className="w-20 shrink-0 font-medium max-sm:w-full">{label}</h3>
        <div className="min-w-0 flex-1 basis-56 space-y-0.5 wrap-anywhere">
          {children}
          <p aria-live="polite" className="text-muted empty:hidden">
            {row.notes.join(" ") || hint || null}
          </p>
        </div>
        <div className="flex max-w-full flex-wrap gap-2">
          {link}
          <OfferButtons offers={row.offers} size="sm" />
        </div>
      </div>
      {below}
    </div>
  );
}

function Log({ text }: { text: string }): ReactNode {
  const box = useRef<HTMLPreElement>(null);
  const follows = useRef(true);
  useEffect(() => {
    if (follows.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [text]);
  return (
    <pre
      ref={box}
      role="log"
      aria-label="The app's log"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        follows.current = scrollHeight - scrollTop - clientHeight < 8;
      }}
      className="max-h-40 overflow-auto rounded-lg bg-sunken px-3 py-2.5 font-mono text-xs leading-relaxed"
    >
      {text.trimEnd()}
    </pre>
  );
}
