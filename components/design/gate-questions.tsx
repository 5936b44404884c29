"use client";

import type { ReactNode } from "react";
import type { GateQuestion } from "@/lib/view/design/gate-questions";
import { Button } from "../ui/button";
import { GlyphIcon } from "../ui/glyph";
import { Markdown } from "../ui/markdown";
import { useHydrated } from "../ui/use-hydrated";
import { useStored } from "../ui/use-stored";
import { answerKey } from "./kept-choices";

interface QuestionsProps {
  /** The run, or the plan that has none yet. */
  subject: string;
  questions: GateQuestion[];
}

/** What is typed here goes with whichever button passes the gate. */
export function GateQuestions({ subject, questions }: QuestionsProps): ReactNode {
  if (questions.length === 0) return null;
  return (
    <div className="max-h-[45dvh] divide-y overflow-y-auto rounded-xl border border-accent/40 bg-surface">
      {questions.map(({ id, text, answer }) => (
        <div
          key={id}
          role="group"
          aria-label={`Question of ${id}`}
          className="flex flex-wrap gap-x-8 gap-y-2.5 px-4 py-3"
        >
          <div className="flex min-w-0 flex-1 basis-72 gap-3">
            <GlyphIcon glyph="person" className="mt-0.5 size-4 text-accent" />
            <div className="min-w-0 wrap-anywhere">
              <p className="text-xs text-faint">The plan stops here for {id}</p>
              <Markdown className="font-medium">{text}</Markdown>
            </div>
          </div>
          {answer && <Answer name={answerKey(subject, id)} gate={id} {...answer} />}
        </div>
      ))}
    </div>
  );
}

type AnswerProps = NonNullable<GateQuestion["answer"]> & { name: string; gate: string };

function Answer({ name, gate, earlier, choices, hint }: AnswerProps): ReactNode {
  const [typed, type] = useStored<string | undefined>(name, undefined);
  const hydrated = useHydrated();
  const value = typed ?? earlier;
  return (
    <div className="min-w-0 flex-1 basis-72 space-y-1.5">
      <textarea
        rows={1}
        aria-label={`Answer to ${gate}`}
        placeholder="Your answer, if you have one"
        maxLength={10_000}
        disabled={!hydrated}
        value={value}
        onChange={({ target }) => type(target.value || (earlier ? "" : undefined))}
        className="field block field-sizing-content max-h-32 min-h-8 w-full py-1.5"
      />
      {choices.length > 0 && (
        <div className="flex flex-wrap gap-1.5">
          {choices.map(({ text, runs }) => (
            <Button
              key={text}
              size="sm"
              disabled={!hydrated}
              aria-pressed={value.trim().toLowerCase() === text.toLowerCase()}
              className="max-w-full aria-pressed:border-accent aria-pressed:bg-accent-soft"
              onClick={() => type(text)}
            >
              <span className="truncate">
                {text} <span className="font-normal text-muted">runs {runs.join(", ")}</span>
              </span>
            </Button>
          ))}
        </div>
      )}
      <p className="text-xs wrap-anywhere text-faint">{hint}</p>
    </div>
  );
}
