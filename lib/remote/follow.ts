import { setTimeout as sleep } from "node:timers/promises";
import type { AttemptSpec } from "../attempt/spec";
import type { Ticket } from "./protocol";
import { describeFailure, isOutage, type Queue, type Sighting } from "./queue";

const POLL_MS = 400;

export interface Watcher {
  /** Aborting it cancels the attempt, which is then followed to its end like any other. */
  signal: AbortSignal;
  /** `null` while Temporal cannot be reached. */
  onSighting(sighting: Sighting | null): Promise<void>;
}

function leftRunning(queue: Queue, cause: unknown): Error {
  const advice = "Remote workers may still be at work. Resume once it is back, to collect that.";
  return new Error(`${describeFailure(queue.temporal, cause)} ${advice}`, { cause });
}

/** Waits out an outage, but not a refusal such as an unknown namespace. */
export async function sendTicket(
  queue: Queue,
  ticket: Ticket,
  spec: AttemptSpec,
  watcher: Watcher,
): Promise<void> {
  for (;;) {
    try {
      return await queue.send(ticket, spec);
    } catch (cause) {
      if (!isOutage(cause)) throw new Error(describeFailure(queue.temporal, cause), { cause });
      if (watcher.signal.aborted) throw leftRunning(queue, cause);
    }
    await watcher.onSighting(null);
    await sleep(POLL_MS);
  }
}

/** Follows an attempt to its end. Throws if it must be cancelled and Temporal is out of reach. */
export async function followAttempt(
  queue: Queue,
  ticket: Ticket,
  watcher: Watcher,
): Promise<Sighting> {
  let changed: Promise<void> | null = queue.untilChanged(ticket).then(() => void (changed = null));
  let cancelled = false;
  for (;;) {
    const leaving = watcher.signal.aborted;
    if (leaving) cancelled ||= await queue.cancel(ticket);
    const sighting = await queue.look(ticket).catch((cause: unknown) => {
      if (leaving) throw leftRunning(queue, cause);
      return null;
    });
    await watcher.onSighting(sighting);
    if (sighting?.state === "ended" || sighting?.state === "lost") return sighting;
    await Promise.race([sleep(POLL_MS), ...(changed ? [changed] : [])]);
  }
}
