import type { ReactNode } from "react";
import type { ScoutPage } from "@/lib/pages/scout-page";
import { Difference } from "../editor/difference";
import { Meters } from "../run/meters";
import { Callout } from "../ui/callout";
import { Card } from "../ui/card";
import { Clamp } from "../ui/clamp";
import { Section } from "../ui/section";
import { Judgement } from "./judgement";
import { Outcome } from "./outcome";
import { Rounds } from "./rounds";
import { TermsLine } from "./terms-line";

export function ScoutReport({ page }: { page: ScoutPage }): ReactNode {
  const { state, request, revision, rounds, notices, meters, terms } = page;
  const isSound = state === "planned" || state === "not-suitable";
  return (
    <div className="page grid grid-cols-1 items-start gap-x-10 gap-y-8 pt-6 pb-20 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <div className="space-y-8">
        <div role="status" className="space-y-2.5">
          <Outcome page={page} />
          {notices.map((notice) => (
            <Callout key={notice} tone="warn" glyph="alert" title={notice} />
          ))}
        </div>
        {revision?.patch !== undefined && (
          <Section
            title={
              state === "planned" || page.file ? "What changed" : "What its last draft would change"
            }
          >
            <Card className="overflow-clip">
              <Difference patch={revision.patch} same="The scout changed nothing." />
            </Card>
          </Section>
        )}
        {isSound && (!revision || page.reasons) && <Judgement page={page} />}
        {rounds.length > 0 && (
          <Section title="Drafts" hint="A draft with errors goes back, three times at most.">
            <Rounds rounds={rounds} />
          </Section>
        )}
      </div>
      <div className="@container space-y-7">
        <Section title="You asked">
          <Card className="space-y-3 p-4">
            <Clamp text={request}>
              <p className="leading-relaxed wrap-anywhere whitespace-pre-wrap">{request}</p>
            </Clamp>
            <TermsLine terms={terms} />
          </Card>
        </Section>
        <Section title="Spent">
          <Meters meters={meters} />
        </Section>
      </div>
    </div>
  );
}
