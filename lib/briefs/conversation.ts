import { WORKERS, type WorkerKind } from "../plan/worker-choice";
import { isOpen, type Message } from "../run/conversation";
import { paragraphs } from "../text/markdown";
import { plural } from "../text/plural";

/** What is dealt with is only background, so a long history is cut to its end. */
const SETTLED_TOLD = 20;

export const CARRY_ON =
  "This is a further attempt at your task. Work in the current folder, which may not be the one that you remember, and read a file again before you rely on it. What follows replaces what you were told before.";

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

export function describeAsking(minutes: number, worker: WorkerKind): string {
  if (minutes <= 0) {
    return "Nobody can be asked during this run. Where the task is unclear, decide for yourself, and say what you assumed when you hand in.";
  }
  return paragraphs(
    `You may ask a person what you cannot find out yourself and a wrong guess would waste. To ask for a file that is not yours, give its path. Waiting does not count against your time. With no answer in ${plural(minutes, "minute")}, you are stopped, and your work and question are kept.`,
    WORKERS[worker].inbox
      ? 'To ask, print the line {"type":"question","text":"…"}. Answers and other messages are appended to the file $WAVEGATE_INBOX, one JSON object a line.'
      : "",
  );
}
