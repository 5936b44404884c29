import { isOpen, type Message } from "../run/conversation";
import { paragraphs } from "../text/markdown";

/** What is dealt with is only background, so a long history is cut to its end. */
const SETTLED_TOLD = 20;

const SPEAKERS = { person: "The person said", wavegate: "Wavegate said" };

/** What was said before, and then what the attempt must act on. */
export function conversationSections(conversation: Message[]): [string, string][] {
  const settled = conversation.filter(({ state }) => state === "settled").slice(-SETTLED_TOLD);
  const open = conversation.filter(isOpen);
  const notes = open.filter(({ from }) => from !== "worker");
  return [
    ["Said before, and dealt with", paragraphs(...settled.map(quoted))],
    // An answer means little apart from its question, so the exchange is given in order.
    ["Your conversation so far", notes.length < open.length ? paragraphs(...open.map(quoted)) : ""],
    ["Note for this attempt", paragraphs(...new Set(notes.map(({ text }) => text)))],
  ];
}

function quoted({ kind, from, text }: Message): string {
  const own = kind === "question" ? "You asked" : "You reported";
  return `${from === "worker" ? own : SPEAKERS[from]}:\n${text.replace(/^/gm, "> ")}`;
}
