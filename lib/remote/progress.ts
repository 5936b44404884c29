import { NO_USAGE } from "../plan/budget";
import { clip } from "../process/lines";
import type { WorkerEvent } from "../workers/dispatch";
import type { Entry, Progress } from "./protocol";

const LATEST_ENTRIES = 20;
const ENTRY_LENGTH = 300;

/** What a worker puts in its heartbeats. It stays small however much the agent says. */
export class ProgressMeter {
  private readonly startedAt = Date.now();
  private usage = NO_USAGE;
  private entries = 0;
  private latest: Entry[] = [];

  note(event: WorkerEvent): void {
    if (event.type === "usage") {
      this.usage = event.usage;
    } else {
      this.entries += 1;
      this.latest = [...this.latest, shortened(event)].slice(-LATEST_ENTRIES);
    }
  }

  /** Its time includes set-up, so that a node which brings down every machine still runs out. */
  read(): Progress {
    const usage = { ...this.usage, ms: Date.now() - this.startedAt };
    return { usage, entries: this.entries, latest: this.latest };
  }
}

function shortened(entry: Entry): Entry {
  switch (entry.type) {
    case "text":
    case "notice":
      return { ...entry, text: clip(entry.text, ENTRY_LENGTH) };
    case "call":
      return { ...entry, input: clip(entry.input, ENTRY_LENGTH), edits: entry.edits.slice(0, 3) };
    case "call-result":
      return { ...entry, output: clip(entry.output, ENTRY_LENGTH) };
    case "refused":
      return { ...entry, reason: clip(entry.reason, ENTRY_LENGTH) };
  }
}

/** The events that bring someone who has seen `before` up to `now`. */
export function eventsBetween(before: Progress, now: Progress): WorkerEvent[] {
  const unseen = Math.max(0, now.entries - before.entries);
  const missed = unseen - now.latest.length;
  const events: WorkerEvent[] = unseen > 0 ? now.latest.slice(-unseen) : [];
  if (missed > 0) {
    const text = `${missed} entries are left out here until the remote worker delivers its result.`;
    events.unshift({ type: "notice", kind: "info", text });
  }
  const hasSpent = (["calls", "tokens", "usd"] as const).some(
    (measure) => now.usage[measure] !== before.usage[measure],
  );
  return hasSpent ? [...events, { type: "usage", usage: now.usage }] : events;
}
