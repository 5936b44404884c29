import type { Outcome } from "../plan/outcome";
import { isOpen, reportText, unanswered, type Message } from "./conversation";
import type { EventOf } from "./events";
import type { NodeRun } from "./node-run";
import { nodeRun, type Run } from "./run";

type ConversationEvent = EventOf<"node.told" | "node.asked" | "attempt.heard">;

export function applyConversationEvent(run: Run, event: ConversationEvent): void {
  switch (event.type) {
    case "node.told":
      return tell(run, event.node, "person", event.text);
    case "node.asked": {
      const { node, text, attempt } = event;
      return add(run, node, { kind: "question", from: "worker", text, seenBy: [attempt] });
    }
    case "attempt.heard":
      return takeDelivery(run, event);
  }
}

function takeDelivery(run: Run, event: EventOf<"attempt.heard">): void {
  const record = nodeRun(run, event.node);
  const cameFirst = record.conversation[event.message]?.kind === "message";
  // A message that crossed with a question ends the wait, although the log has it first.
  const crossed = event.answers && cameFirst ? unanswered(record) : [];
  change(run, event.node, (message, index) => {
    if (crossed.includes(message)) return { ...message, crossed: true };
    return index === event.message ? seen(message, event.attempt) : message;
  });
}

/** Adds to what a node's worker is told: now if it runs, and otherwise in its next brief. */
export function tell(run: Run, id: string, from: "person" | "wavegate", text?: string): void {
  if (!text?.trim()) return;
  const record = nodeRun(run, id);
  const answers = from === "person" && unanswered(record).length > 0;
  const kind = answers ? "answer" : record.state === "running" ? "message" : "note";
  add(run, id, { kind, from, text, seenBy: [] });
}

/** An attempt's brief holds all that is open. */
export function seeAll(run: Run, id: string, attempt: number): void {
  change(run, id, (message) => (isOpen(message) ? seen(message, attempt) : message));
}

export function takeEnding(run: Run, id: string, { end, report, session }: Outcome): void {
  const record = nodeRun(run, id);
  const latest = record.attempts.at(-1);
  if (session && latest && !latest.remote) {
    run.nodes.set(id, { ...record, session: { id: session, hash: latest.hash } });
  }
  const attempt = record.attempts.length;
  // Going on without an answer does not settle a question: nobody may have read it yet.
  const justAsked = unanswered(record).filter(({ seenBy }) => seenBy[0] === attempt);
  const text = report && reportText(report);
  if (text) add(run, id, { kind: "report", from: "worker", text, seenBy: [attempt] });
  if (end.kind !== "finished") return;
  change(run, id, (message) =>
    isOpen(message) && message.seenBy.length > 0 && !justAsked.includes(message)
      ? { ...message, state: "settled" }
      : message,
  );
}

/** A node that starts afresh is still owed what a person said, with the question that it answers. */
export function setAside({ conversation }: NodeRun): Message[] {
  const replied = conversation.findLastIndex(({ from }) => from === "person");
  return conversation.map((message, index) => {
    const isOwed = message.from === "person" || (message.kind === "question" && index < replied);
    return isOpen(message) && isOwed ? message : { ...message, state: "set-aside" };
  });
}

function seen(message: Message, attempt: number): Message {
  const { seenBy } = message;
  return seenBy.includes(attempt) ? message : { ...message, seenBy: [...seenBy, attempt] };
}

function add(run: Run, id: string, said: Omit<Message, "at" | "state">): void {
  const record = nodeRun(run, id);
  const message: Message = { ...said, at: run.updatedAt, state: "open" };
  run.nodes.set(id, { ...record, conversation: [...record.conversation, message] });
}

function change(run: Run, id: string, next: (message: Message, index: number) => Message): void {
  const record = nodeRun(run, id);
  run.nodes.set(id, { ...record, conversation: record.conversation.map(next) });
}
