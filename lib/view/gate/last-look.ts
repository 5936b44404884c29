import type { Entry, RunEvent } from "../../run/events";
import { fold } from "../../run/fold";
import type { Run } from "../../run/run";
import { schedule } from "../../run/scheduler";

const WITHOUT_LOOKING: RunEvent["type"][] = [
  "comment.saved",
  "comments.deleted",
  "run.stop-requested",
  "landing.started",
  "landing.stop-requested",
];

/** The run as it stood when a person last decided something about it, with a gate to look at. */
export function lastLook(id: string, entries: Entry[]): Run | null {
  for (let at = entries.length - 1; at > 0; at--) {
    const { by, event } = entries[at] as Entry;
    if (by === "runner" || WITHOUT_LOOKING.includes(event.type)) continue;
    const then = fold(id, entries.slice(0, at));
    // Whoever answers, grants or stops while workers run has been shown no diff.
    if (schedule(then).state !== "running") return then;
  }
  return null;
}
