import type { Usage } from "../plan/budget";
import type { Watcher } from "../remote/follow";
import { eventsBetween } from "../remote/progress";
import type { Progress, Ticket } from "../remote/protocol";
import type { Sighting } from "../remote/queue";
import type { Attempt } from "../run/node-run";
import type { RemoteStatus } from "../run/remote-status";
import type { WorkerHooks } from "../workers/dispatch";
import type { Session } from "./session";

/** A worker that is listening takes an attempt at once. */
const UNCLAIMED_AFTER_MS = 2_000;

/** When any attempt of this runner was last seen on a machine. */
export interface LastSighting {
  seenAt: number;
}

/** What the log already holds of the attempt. */
export type Known = Pick<Attempt, "usage" | "remote">;

/** Turns what Temporal says about one attempt into the run's events and its transcript. */
export class RemoteWatcher implements Watcher {
  /** Whether there was a time when this runner could not see the attempt. */
  wasBlind = false;
  private queuedAt: number | undefined;
  private progress: Progress;
  private status: RemoteStatus | undefined;

  constructor(
    private readonly session: Session,
    private readonly lastSighting: LastSighting,
    private readonly ticket: Ticket,
    known: Known,
    private readonly hooks: WorkerHooks,
  ) {
    this.progress = { usage: known.usage, entries: 0, latest: [] };
    this.status = known.remote;
  }

  get signal(): AbortSignal {
    return this.hooks.signal;
  }

  get usage(): Usage {
    return this.progress.usage;
  }

  get machine(): string | undefined {
    return this.status?.machine;
  }

  async onSighting(sighting: Sighting | null): Promise<void> {
    this.wasBlind ||= !sighting;
    if (!sighting) return this.record("unreachable");
    if (sighting.progress) {
      eventsBetween(this.progress, sighting.progress).forEach(this.hooks.onEvent);
      this.progress = sighting.progress;
    }
    if (sighting.state === "queued") return this.record(this.phaseInQueue());
    if (!sighting.machine) return;
    if (sighting.state !== "lost") this.lastSighting.seenAt = Date.now();
    return this.record("claimed", sighting.machine);
  }

  private phaseInQueue(): RemoteStatus["phase"] {
    const recently = Date.now() - UNCLAIMED_AFTER_MS;
    if ((this.queuedAt ??= Date.now()) > recently) return "sent";
    return this.lastSighting.seenAt > recently ? "queued" : "unclaimed";
  }

  async record(phase: RemoteStatus["phase"], machine = this.machine): Promise<void> {
    if (phase === this.status?.phase && machine === this.machine) return;
    const whereabouts = (this.status = { phase, machine });
    const { node, attempt } = this.ticket;
    await this.session.record({ type: "attempt.located", node, attempt, whereabouts });
  }
}
