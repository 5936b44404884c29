import * as z from "zod";
import { asMessage, type Conversation, type Delivery } from "./conversation";
import type { WorkerEnd } from "./dispatch";
import { findJsonObject } from "./json";
import type { Monitor } from "./monitor";

export const questionSchema = z.object({
  type: z.literal("question"),
  text: z.string().trim().min(1),
});

export const HOW_TO_ASK =
  'To ask the person who runs this, end your turn with {"type":"question","text":"…"} instead. The answer comes as their next message.';

const INTERRUPTED =
  "You were interrupted for the following. Take it into account and carry on with your task. Repeat any call that was cut off, if you still need it.";
const NOT_ASKED =
  "The following came before your question was passed on. Ask again if you still need to.";

export interface TurnEnd {
  /** `interrupted` if it was cut short for a message or a question. */
  end: WorkerEnd | "interrupted";
  lastMessage: string;
  /** What it asked by a tool. */
  question?: string;
}

/**
 * The conversation with an agent that listens only between turns. `takeTurn` gives it one prompt,
 * and cuts the turn short when a message is waiting.
 */
export async function takeTurns(
  conversation: Conversation,
  monitor: Monitor,
  takeTurn: (prompt: Delivery) => Promise<TurnEnd>,
): Promise<{ end: WorkerEnd; answer?: unknown }> {
  let lead: Delivery = plain(conversation.opening);
  let answer: unknown;
  for (;;) {
    const prompt = joined([lead, ...conversation.take().map(asMessage)]);
    let wasHeard = false;
    const turn = await takeTurn({
      text: prompt.text,
      delivered() {
        wasHeard = true;
        prompt.delivered();
      },
    });
    const { end } = turn;
    const said = findJsonObject(turn.lastMessage);
    const asked = questionSchema.safeParse(said).data?.text;
    // A reply to a late message need not repeat the report.
    if (asked === undefined) answer = said ?? answer;
    if (end !== "interrupted" && end.kind !== "finished") return { end, answer };

    const question = turn.question ?? asked;
    const isDone = end !== "interrupted" && question === undefined;
    if (isDone && !conversation.hasMessages) return { end, answer };
    if (monitor.verdict) return { end: { kind: "stopped" } };

    if (question !== undefined && conversation.hasMessages) lead = plain(NOT_ASKED);
    else if (question !== undefined) {
      const reply = await conversation.ask(question);
      if (!reply) return { end: { kind: "stopped" } };
      lead = { ...reply, text: `The answer to your question:\n\n${reply.text}` };
    } else if (isDone) lead = plain("One more thing. End with your result again.");
    // An agent may forget a prompt that it had not begun to answer.
    else lead = wasHeard ? plain(INTERRUPTED) : prompt;
  }
}

const plain = (text: string): Delivery => ({ text, delivered: () => undefined });

function joined(parts: Delivery[]): Delivery {
  return {
    text: parts.map(({ text }) => text).join("\n\n"),
    delivered: () => parts.forEach((part) => part.delivered()),
  };
}
