import type { RunEvent } from "../run/events";
import { fold } from "../run/fold";
import type { Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { append, stamp } from "../store/run-log";
import { recordSaved, retireWorktrees } from "../store/work-folder";

/** A runner's right to write to one run, which lasts until the run next needs a person. */
export class Session {
  private writes: Promise<unknown> = Promise.resolve();
  private readonly watchers = new Set<(run: Run) => void>();

  constructor(readonly id: string) {}

  owns(run: Run): boolean {
    return run.runner?.pid === process.pid && schedule(run).state === "running";
  }

  /** Shows `watcher` the run again and again, until the function that this returns is called. */
  watch(watcher: (run: Run) => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  show(run: Run): void {
    for (const watcher of this.watchers) watcher(run);
  }

  /** Records an event, or what `choose` makes of the run as it is at the moment of writing. */
  record(choose: RunEvent | ((run: Run) => RunEvent | null)): Promise<Run> {
    const write = (): Promise<Run> =>
      append(this.id, async (run) => {
        const event = this.owns(run) && (typeof choose === "function" ? choose(run) : choose);
        if (!event) return null;
        const draft = { by: "runner", event } as const;
        // Before the write, since after it a new runner may already be using the folder.
        if (needsNoWorktrees(fold(run.id, [stamp(draft)], run))) await retireWorktrees(run.id);
        return draft;
      });
    const written = this.writes.then(() => recordSaved(this.id)).then(write);
    this.writes = written.catch(() => undefined);
    return written;
  }
}

function needsNoWorktrees(run: Run): boolean {
  const { state } = schedule(run);
  // A halt may come from this very saving, which would fail again.
  return state === "done" || ((state === "ended" || state === "rejected") && !run.halt);
}
