"use client";

import { useState, type ReactNode } from "react";
import type { StepAhead } from "@/lib/view/design/steps-ahead";
import { Confirm } from "../gate/confirm";
import { useReview } from "../gate/review-context";
import { Badge, MarkBadge } from "../ui/badge";
import { Card } from "../ui/card";
import { Code } from "../ui/code";
import { Disclosure } from "../ui/disclosure";
import { Mono } from "../ui/mono";
import { Opener } from "../ui/opener";
import { Section } from "../ui/section";
import { useStored } from "../ui/use-stored";

export function StepsAhead({ steps }: { steps: StepAhead[] }): ReactNode {
  if (steps.length === 0) return null;
  return (
    <Section title="Steps to read" count={steps.length} hint="Their real run is still to come.">
      <Card className="divide-y">
        {steps.map((step) => (
          <div key={step.node} role="group" aria-label={`Step ${step.node}`}>
            <Step {...step} />
          </div>
        ))}
      </Card>
    </Section>
  );
}

function Step({ node, path, source, mark, origin, standing, note, isNext }: StepAhead): ReactNode {
  const summary = (
    <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-1">
      <span className="font-semibold wrap-anywhere">{node}</span>
      <MarkBadge mark={mark} />
      <Badge tone="neutral">{origin}</Badge>
      <Mono className="min-w-0 text-faint sm:ml-auto">{path}</Mono>
    </span>
  );
  return (
    <Disclosure defaultOpen={isNext} summary={summary}>
      {note && (
        <p className="border-l-2 pl-3 wrap-anywhere whitespace-pre-wrap text-muted">
          Its author was told: {note}
        </p>
      )}
      <Code wrap language={path} className="max-h-[32rem]">
        {source}
      </Code>
      <p className="text-muted">{standing}</p>
      <SendBack node={node} />
    </Disclosure>
  );
}

function SendBack({ node }: { node: string }): ReactNode {
  const name = `step-note:${useReview().run}:${node}`;
  const [note, setNote] = useStored<string | undefined>(name, undefined);
  const [clicked, setClicked] = useState(false);
  const open = (): void => {
    setClicked(true);
    setNote("");
  };
  if (note === undefined) return <Opener onClick={open}>Send back…</Opener>;
  return (
    <div className="space-y-2.5 rounded-lg border bg-canvas p-3">
      <label className="block space-y-1">
        <span className="block text-xs text-muted">Note for the author of {node}</span>
        <textarea
          autoFocus={clicked}
          rows={3}
          value={note}
          onChange={({ target }) => setNote(target.value)}
          placeholder="What should it do differently?"
          className="field block w-full"
        />
      </label>
      <Confirm
        request={{ kind: "retry", retries: [{ node, note: note.trim() }] }}
        disabled={!note.trim()}
        close={() => setNote(undefined)}
      >
        Send {node} back
      </Confirm>
    </div>
  );
}
