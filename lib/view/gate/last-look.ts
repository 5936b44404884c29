import type { Entry, RunEvent } from "../../run/events";
import { fold } from "../../run/fold";
import type { Run } from "../../run/run";

const WITHOUT_LOOKING: RunEvent["type"][] = [
  "comment.saved",
  "comments.deleted",
  "run.stop-requested",
  "landing.started",
  "landing.stop-requested",
];

/** The run as it stood when a person last decided something about it. */
export function lastLook(id: string, entries: Entry[]): Run | null {
  const decision = entries.findLastIndex(
    ({ by, event }) => by !== "runner" && !WITHOUT_LOOKING.includes(event.type),
  );
  return decision > 0 ? fold(id, entries.slice(0, decision)) : null;
}
