import type { AttemptHooks } from "../attempt/run-attempt";
import { isOpen } from "../run/conversation";
import type { RunEvent } from "../run/events";
import { nodeRun, type Run } from "../run/run";
import { notifyOfQuestion } from "./notify";
import type { Session } from "./session";

type Hooks = Omit<AttemptHooks, "onEvent">;

/** Carries a person's messages and stop from the log to one attempt, and its questions back. */
export function joinConversation(
  session: Session,
  { node, attempt }: { node: string; attempt: number },
  runSignal: AbortSignal,
): { hooks: Hooks; leave(): void } {
  const stopper = new AbortController();
  const passedOn = new Set<number>();
  const answers = new Set<string>();
  let asked = "";
  let receive: Parameters<NonNullable<Hooks["listen"]>>[0] | undefined;

  const leave = session.watch((run: Run) => {
    const { attempts, conversation } = nodeRun(run, node);
    // A read may be older than the attempt's own start.
    if (attempts.length !== attempt) return;
    if (attempts.at(-1)?.stopRequested) return stopper.abort();
    for (const [index, message] of conversation.entries()) {
      const isNew = isOpen(message) && message.seenBy.length === 0 && !passedOn.has(index);
      if (!receive || !isNew) continue;
      passedOn.add(index);
      receive({ id: String(index), text: message.text });
    }
  });
  // If the log cannot be written, the outcome's write fails too, and not quietly.
  const record = (event: RunEvent): Promise<Run | null> => session.record(event).catch(() => null);

  const hooks: Hooks = {
    signal: AbortSignal.any([runSignal, stopper.signal]),
    listen(listener) {
      receive = listener;
      return () => (receive = undefined);
    },
    onQuestion(all) {
      // A further question comes with those that still wait, which the log has already.
      const text = all.startsWith(asked) ? all.slice(asked.length).trim() : all;
      asked = all;
      void record({ type: "node.asked", node, attempt, text }).then(
        (run) => run && notifyOfQuestion(run, node),
      );
    },
    onAnswered(id) {
      asked = "";
      answers.add(id);
    },
    onDelivered(id) {
      const heard = { type: "attempt.heard", node, attempt, message: Number(id) } as const;
      void record(answers.has(id) ? { ...heard, answers: true } : heard);
    },
  };
  return { hooks, leave };
}
