import type { ReactNode } from "react";
import type { ScoutPage } from "@/lib/pages/scout-page";
import { SUITABILITY_MARKS } from "@/lib/view/review";
import { MarkBadge } from "../ui/badge";
import { Card } from "../ui/card";
import { GlyphIcon } from "../ui/glyph";
import { Markdown } from "../ui/markdown";
import { Section } from "../ui/section";

/** The verdict, with each of the five answers and its evidence. */
export function Judgement({
  page: { verdict, reasons, assessment },
}: {
  page: ScoutPage;
}): ReactNode {
  const conclusion = reasons ? reasons.conclusion : assessment;
  return (
    <Section title="Verdict">
      <Card className="divide-y">
        <div className="flex flex-wrap items-start gap-x-3 gap-y-2 px-4 py-3">
          {verdict && <MarkBadge mark={SUITABILITY_MARKS[verdict]} />}
          {conclusion && <Markdown className="flex-1 basis-64">{conclusion}</Markdown>}
        </div>
        {reasons?.answers.map(({ question, answer, evidence, isObstacle }) => (
          <div key={question} className="flex gap-2.5 px-4 py-2.5">
            <GlyphIcon
              glyph={isObstacle ? "cross" : "check"}
              className={`mt-0.75 ${isObstacle ? "text-danger" : "text-ok"}`}
            />
            <div className="min-w-0">
              <h3 className="font-medium">{question}</h3>
              <Markdown className="text-muted">{`${answer} ${evidence}`}</Markdown>
            </div>
          </div>
        ))}
      </Card>
    </Section>
  );
}
