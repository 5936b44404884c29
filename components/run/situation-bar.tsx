import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { DecisionRequest } from "@/lib/control/decide";
import { wantsReview, type Move, type Situation } from "@/lib/view/situation";
import { RUN_MARKS } from "@/lib/view/states";
import { runUrl } from "@/lib/view/urls";
import { LazyQuestions } from "../design/lazy-questions";
import type { ButtonLook } from "../ui/button";
import { Callout } from "../ui/callout";
import { DecisionButton } from "../ui/decision-button";
import { ButtonLink } from "../ui/link";
import { EndRun } from "./end-run";

const MOVES: Record<
  Exclude<Move, "end">,
  ButtonLook & { label: string; title: string; request: DecisionRequest }
> = {
  stop: {
    label: "Stop",
    title: "End all work now. It is saved, and can be resumed.",
    request: { kind: "stop" },
    variant: "danger",
  },
  "waive-baseline": {
    label: "Waive baseline",
    title: "Go on although checks fail before any work.",
    request: { kind: "resume", waiveBaseline: true },
  },
  resume: { label: "Resume", title: "Go on from the checkpoints.", request: { kind: "resume" } },
  continue: {
    label: "Continue",
    title: "Start what lies behind the gate.",
    request: { kind: "continue" },
  },
  land: {
    label: "Land the result",
    title: "Bring the result branch into your own.",
    request: { kind: "land" },
  },
};

interface SituationBarProps {
  run: string;
  revision: number;
  situation: Situation;
}

export function SituationBar({ run, revision, situation }: SituationBarProps): ReactNode {
  const { state, title, detail, moves, next, questions } = situation;
  const { tone, glyph } = RUN_MARKS[state];
  const likeliest = wantsReview(state) ? undefined : moves.at(-1);
  const actions = (
    <>
      {moves.map((move) => {
        if (move === "end") return <EndRun key={move} run={run} revision={revision} />;
        const { label, ...button } = MOVES[move];
        if (move === likeliest) button.variant ??= "primary";
        return (
          <DecisionButton key={move} run={run} revision={revision} {...button}>
            {move === "continue" && next ? `${label} to ${next}` : label}
          </DecisionButton>
        );
      })}
      {wantsReview(state) && (
        <ButtonLink href={runUrl(run, "gate")} variant="primary">
          Open the review
          <ArrowRight aria-hidden />
        </ButtonLink>
      )}
    </>
  );
  return (
    <section
      aria-label="Status"
      aria-live="polite"
      className="top-0 z-30 -mt-3 space-y-2 rounded-b-xl bg-canvas pt-3 md:sticky"
    >
      <Callout tone={tone} glyph={glyph} title={title} actions={actions}>
        {detail && <span className="whitespace-pre-line">{detail}</span>}
      </Callout>
      {questions.length > 0 && <LazyQuestions subject={run} questions={questions} />}
    </section>
  );
}
