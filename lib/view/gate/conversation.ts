/** A line of a transcript, as the store writes it. */
export type Said =
  | { type: "text"; text: string; stream: "stdout" | "stderr" }
  | { type: "call"; id: string; name: string; input: string; edits: string[] }
  | { type: "call-result"; id: string; output: string; failed: boolean }
  | { type: "refused"; name: string; reason: string }
  | { type: "notice"; kind: string; text: string };

export interface Call {
  name: string;
  summary: string;
  input: string;
  result?: { output: string; failed: boolean };
}

export type Turn =
  Exclude<Said, { type: "call" | "call-result" }> | { type: "calls"; calls: Call[] };

const LONG_TEXT = 5_000;
const MAX_SUMMARY = 200;
const TELLING_KEYS = ["command", "cmd", "file_path", "path", "pattern", "url", "description"];

/** More than fills the transcript's box. No further line is joined to such a message. */
export function isLong(turn: Turn): boolean {
  return turn.type === "text" && turn.text.length > LONG_TEXT;
}

/** Joins lines into messages, gives each call its result, and gathers calls that follow each other. */
export function conversationOf(entries: Said[]): Turn[] {
  const turns: Turn[] = [];
  const calls = new Map<string, Call>();
  const addCall = (call: Call): void => {
    const last = turns.at(-1);
    if (last?.type === "calls") last.calls.push(call);
    else turns.push({ type: "calls", calls: [call] });
  };

  for (const entry of entries) {
    const last = turns.at(-1);
    if (entry.type === "call") {
      const call = { name: entry.name, ...readInput(entry.input, entry.edits) };
      calls.set(entry.id, call);
      addCall(call);
    } else if (entry.type === "call-result") {
      const result = { output: entry.output, failed: entry.failed };
      const call = calls.get(entry.id);
      if (call) call.result = result;
      else addCall({ name: "Result", summary: "of an earlier call", input: "", result });
    } else if (
      entry.type === "text" &&
      last?.type === "text" &&
      last.stream === entry.stream &&
      !isLong(last)
    ) {
      last.text += `\n${entry.text}`;
    } else {
      turns.push({ ...entry });
    }
  }
  return turns.filter((turn) => turn.type !== "text" || turn.text.trim() !== "");
}

function readInput(raw: string, edits: string[]): Pick<Call, "summary" | "input"> {
  const value = parsed(raw);
  const input = typeof value === "string" ? value : JSON.stringify(value, null, 2);
  const fields: Record<string, unknown> = typeof value === "object" ? { ...value } : {};
  const telling = TELLING_KEYS.map((key) => fields[key]).find((field) => typeof field === "string");
  const summary = edits.join(", ") || (telling ?? input);
  return { input, summary: summary.slice(0, MAX_SUMMARY).replace(/\s+/g, " ") };
}

function parsed(raw: string): unknown {
  try {
    return JSON.parse(raw);
  } catch {
    return raw;
  }
}
