"use client";

import { useState, type ReactNode } from "react";
import { useRecordChoice } from "@/components/design/kept-choices";
import { MarkBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Mono } from "@/components/ui/mono";
import { Opener } from "@/components/ui/opener";
import { Section } from "@/components/ui/section";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { LandingForm, LandingView, RequestView } from "@/lib/view/gate/landing";
import { RequestForm, SquashForm } from "./landing-forms";
import { useReview } from "./review-context";
import { useLandingChoices } from "./use-landing-choices";

export function Landing({ targets, landed, notice, form }: LandingView): ReactNode {
  const together = targets.length > 1 ? "These branches move together, or not at all." : "";
  return (
    <Section title={landed ? "Landed on" : "Lands on"} hint={!landed && together}>
      <Card className="divide-y">
        {targets.map(({ label, dir, branch, request }) => (
          <div key={dir} className="space-y-1.5 px-4 py-2.5">
            <p className="flex flex-wrap items-baseline gap-x-2 wrap-anywhere">
              <span className="font-medium">{label}</span>
              {branch && <Mono className="rounded bg-sunken px-1.5 py-0.5">{branch}</Mono>}
              <span className="text-xs text-faint sm:ml-auto">{dir}</span>
            </p>
            {request && <Request {...request} />}
          </div>
        ))}
        {notice && <p className="px-4 py-2.5 font-medium wrap-anywhere text-warn">{notice}</p>}
        {form?.record && <Record {...form.record} />}
        {form && <Forms key={form.refused} form={form} />}
      </Card>
    </Section>
  );
}

function Request({ mark, pushedTo, url, opens, behind }: RequestView): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-x-2 gap-y-1 wrap-anywhere">
      <MarkBadge mark={mark} />
      {url && (
        <a href={url} target="_blank" rel="noreferrer noopener" className="link">
          {opens ? "Open the pull request" : url}
        </a>
      )}
      <span className="text-muted">from {pushedTo}</span>
      {behind && <span className="text-warn">It lacks the run&apos;s latest work.</span>}
    </p>
  );
}

function Record({ file, chosen }: NonNullable<LandingForm["record"]>): ReactNode {
  const [checked = chosen, choose] = useRecordChoice(useReview().run);
  const hydrated = useHydrated();
  return (
    <label className="flex items-center gap-2 px-4 py-2.5">
      <input
        type="checkbox"
        checked={checked}
        disabled={!hydrated}
        onChange={({ target }) => choose(target.checked)}
        className="size-3.5 shrink-0 accent-primary"
      />
      <span className="min-w-0">
        Write the state and reports into <Mono>{file}</Mono>
      </span>
    </label>
  );
}

function Forms({ form }: { form: LandingForm }): ReactNode {
  const [open, setOpen] = useState(form.refused);
  useLandingChoices(form.pushed);
  const close = (): void => setOpen(null);
  const opener = (how: typeof open, label: string): ReactNode => (
    <Opener open={open === how} onClick={() => setOpen(open === how ? null : how)}>
      {label}
    </Opener>
  );
  return (
    <div className="space-y-3 px-4 py-2.5">
      <div className="flex flex-wrap gap-2">
        {opener("squash", "Edit the squash message…")}
        {opener("pr", "Describe the pull request…")}
      </div>
      {open === "squash" && <SquashForm form={form} close={close} />}
      {open === "pr" && <RequestForm form={form} close={close} />}
    </div>
  );
}
