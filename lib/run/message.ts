/** One thing that was said to a node, or by its worker. */
export interface Message {
  /** A `note` goes with a retry, a `message` to a running worker, and an `answer` to a question. */
  kind: "note" | "message" | "answer" | "question" | "report";
  from: "person" | "worker" | "wavegate";
  text: string;
  at: number;
  /** The attempts that were told it, or that said it. */
  seenBy: number[];
  /** It is open until an attempt that saw it ends well. A rewind sets aside what it made stale. */
  state: "open" | "settled" | "set-aside";
  /** Its answer is a message that was already on its way. */
  crossed?: boolean;
}
