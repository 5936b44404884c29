"use client";

import type { ReactNode } from "react";
import type { DecisionRequest } from "@/lib/control/decide";
import { useActions } from "../shell/actions";
import { Button } from "../ui/button";
import { useAction } from "../ui/use-action";
import { useHydrated } from "../ui/use-hydrated";
import { useUnsent } from "./use-unsent";

interface MessageBoxProps {
  run: string;
  node: string;
  answers: boolean;
  /** The revision that the page shows, if the text can go with a retry instead. */
  retryAt?: number;
  /** Controls that stand beside its button. */
  children?: ReactNode;
}

/** The text stays until the run has taken it. */
export function MessageBox({ run, node, answers, retryAt, children }: MessageBoxProps): ReactNode {
  const { decideAction } = useActions();
  const [text, setText] = useUnsent(run, node);
  const [pending, perform] = useAction();
  const hydrated = useHydrated();
  const cannotSend = pending || !text.trim();

  const send = (request: DecisionRequest): void =>
    perform(
      () => decideAction(run, request, retryAt ?? 0),
      () => setText(""),
    );
  const say = (): void => send({ kind: "say", node, text });

  return (
    <div className="space-y-2">
      <textarea
        rows={2}
        aria-label={`${answers ? "Answer" : "Message"} to ${node}`}
        placeholder={answers ? "Your answer" : `Write to ${node}`}
        className="field block field-sizing-content max-h-60 min-h-14 w-full"
        disabled={!hydrated}
        readOnly={pending}
        value={text}
        onChange={({ target }) => setText(target.value)}
        // Never a retry: the node may have ended mid-sentence, and a retry costs an attempt.
        onKeyDown={({ key, metaKey, ctrlKey }) => {
          if (key === "Enter" && (metaKey || ctrlKey) && !cannotSend) say();
        }}
      />
      <div className="flex flex-wrap items-center gap-2">
        {retryAt === undefined ? (
          <Button key="say" size="sm" variant="primary" disabled={cannotSend} onClick={say}>
            {answers ? "Answer" : "Send"}
          </Button>
        ) : (
          <Button
            key="retry"
            size="sm"
            disabled={cannotSend}
            onClick={() => send({ kind: "retry", retries: [{ node, note: text }] })}
          >
            Retry with this note
          </Button>
        )}
        {children}
      </div>
    </div>
  );
}
