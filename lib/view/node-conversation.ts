import { isSubtask, usesWorker } from "../plan/design/subtasks";
import type { PlanNode } from "../plan/plan";
import { isAsking, type Message } from "../run/conversation";
import { whyUnreachable } from "../run/live-decisions";
import { nodeRun, type Run } from "../run/run";
import { allowsFor } from "./gate/offers";

export interface MessageView {
  from: Message["from"];
  heading: string;
  text: string;
  /** What became of it, if that is worth saying. */
  fate?: string;
}

/** What was said to a node and by it, and what a person can say now. */
export interface NodeConversation {
  messages: MessageView[];
  isAsking: boolean;
  /** Why a message would be refused now. */
  unreachable: string | null;
  canRetry: boolean;
}

const HEADINGS = {
  note: "Your note",
  message: "Your message",
  answer: "Your answer",
  question: "Question",
  report: "Report",
};

export function conversationOf(run: Run, node: PlanNode): NodeConversation | undefined {
  if (!usesWorker(node)) return undefined;
  const record = nodeRun(run, node.id);
  const live = record.state === "running" ? record.attempts.length : null;
  return {
    messages: record.conversation.map((message) => messageView(message, live)),
    isAsking: isAsking(record),
    unreachable: whyUnreachable(run, node.id),
    canRetry: record.attempts.length > 0 && !isSubtask(node) && allowsFor(run, "retry", node.id),
  };
}

function messageView(message: Message, live: number | null): MessageView {
  const { kind, from, text, seenBy } = message;
  if (from === "worker")
    return { from, text, heading: HEADINGS[kind], fate: `Attempt ${seenBy[0]}` };
  const heading = from === "wavegate" ? "From Wavegate" : HEADINGS[kind];
  return { from, text, heading, fate: fateOf(message, live) };
}

function fateOf({ state, seenBy }: Message, live: number | null): string {
  const last = seenBy.at(-1);
  if (state === "set-aside") return "Set aside";
  if (state === "settled") return `Dealt with by attempt ${last}`;
  if (last === undefined) return live ? "On its way" : "Open: the next attempt is told";
  return last === live ? "Delivered" : "Open: the next attempt is told again";
}
