"use client";

import { useEffect, useRef, useState, type ReactNode } from "react";
import type { Question } from "@/lib/run/questions";
import { formatDuration } from "@/lib/view/format";
import { pathLabel } from "@/lib/view/node-names";
import { nodeUrl } from "@/lib/view/urls";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { DecisionButton } from "../ui/decision-button";
import { GlyphIcon } from "../ui/glyph";
import { Link } from "../ui/link";
import { useNow } from "../ui/use-now";
import { MessageBox } from "./message-box";
import { StopNode } from "./stop-node";
import { useUnsent } from "./use-unsent";

export interface RunQuestion extends Question {
  run: string;
  /** The run's title. */
  title: string;
}

const keyOf = ({ run, node }: RunQuestion): string => `${run} ${node}`;
const tagOf = (question: RunQuestion): string => `${keyOf(question)} ${question.text}`;

interface LiveQuestionsProps {
  questions: RunQuestion[];
  /** The page is about more than one run. */
  namesRuns?: boolean;
  /** The nodes that have ended with a question, for which a retry would carry the answer. */
  retries?: { revision: number; nodes: string[] };
  className?: string;
}

/** What live workers wait for, each with the means to answer. */
export function LiveQuestions({
  questions,
  namesRuns,
  retries,
  className,
}: LiveQuestionsProps): ReactNode {
  useNotifications(questions);
  // A question that ends while its answer is being written must not take the answer with it.
  const [known, setKnown] = useState(questions);
  const all = [...new Map([...known, ...questions].map((one) => [keyOf(one), one])).values()];
  if (all.map(tagOf).join() !== known.map(tagOf).join()) setKnown(all);

  return (
    <div className={`space-y-2.5 empty:hidden ${className ?? ""}`}>
      {all.map((question) => (
        <QuestionCard
          key={keyOf(question)}
          question={question}
          waits={questions.includes(question)}
          namesRun={namesRuns}
          retryAt={retries?.nodes.includes(question.node) ? retries.revision : undefined}
        />
      ))}
    </div>
  );
}

/** One for each question that comes while the page is open. */
function useNotifications(questions: RunQuestion[]): void {
  const told = useRef(questions.map(tagOf));
  useEffect(() => {
    const fresh = questions.filter((question) => !told.current.includes(tagOf(question)));
    told.current = questions.map(tagOf);
    if (!("Notification" in window) || Notification.permission !== "granted") return;
    for (const question of fresh) {
      const options = { body: question.text, tag: tagOf(question) };
      new Notification(`${question.node} has a question`, options).onclick = () => window.focus();
    }
  }, [questions]);
}

function TimeLeft({ until }: Pick<Question, "until">): ReactNode {
  const now = useNow();
  if (now === null || until === undefined) return null;
  const left = Math.max(0, until - now);
  const unit = left < 60_000 ? 1_000 : 60_000;
  return `It waits ${formatDuration(Math.round(left / unit) * unit)} more, then ends with its work kept`;
}

interface QuestionCardProps {
  question: RunQuestion;
  waits: boolean;
  namesRun?: boolean;
  retryAt?: number;
}

function QuestionCard({ question, waits, namesRun, retryAt }: QuestionCardProps): ReactNode {
  const { run, title, node, text, files } = question;
  const [unsent, setUnsent] = useUnsent(run, node);
  // What is written to the node later is no answer, and must not bring the card back.
  const [shown, setShown] = useState(waits);
  const stays = waits || (shown && unsent !== "");
  if (stays !== shown) setShown(stays);
  if (!stays) return null;
  return (
    <Card
      role="group"
      aria-label={`Question from ${node}`}
      className="flex gap-3 border-accent/40 p-3 sm:p-4"
    >
      <span className="-mt-0.5 grid size-6 shrink-0 place-items-center rounded-md bg-accent-soft text-accent">
        <GlyphIcon glyph="person" />
      </span>
      <div className="min-w-0 flex-1 space-y-2.5 wrap-anywhere">
        <p className="flex flex-wrap items-baseline gap-x-3">
          <Link href={nodeUrl(run, node)} className="font-semibold hover:underline">
            {node} {waits ? "has a question" : "no longer waits for this answer"}
          </Link>
          <span className="text-xs text-faint">
            {namesRun && `${title} · `}
            {waits ? (
              <TimeLeft until={question.until} />
            ) : (
              "Your text is kept here, and in its conversation"
            )}
          </span>
        </p>
        <p className="max-h-60 overflow-y-auto whitespace-pre-wrap">{text}</p>
        <MessageBox run={run} node={node} answers={waits} retryAt={retryAt}>
          {waits ? (
            <>
              {files.map((file) => (
                <DecisionButton
                  key={pathLabel(file)}
                  run={run}
                  revision={0}
                  request={{ kind: "grant", node, paths: [file] }}
                  size="sm"
                  className="max-w-full"
                >
                  <span className="truncate">Grant {pathLabel(file)}</span>
                </DecisionButton>
              ))}
              <span className="ml-auto">
                <StopNode run={run} node={node} />
              </span>
            </>
          ) : (
            <Button size="sm" variant="ghost" onClick={() => setUnsent("")}>
              Discard my text
            </Button>
          )}
        </MessageBox>
      </div>
    </Card>
  );
}
