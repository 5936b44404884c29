import { NO_USAGE } from "../plan/budget";
import type { WorkerHooks } from "../workers/dispatch";
import { saveProgress } from "./journal";
import type { Site } from "./site";

const JOURNAL_EVERY_MS = 2_000;

/** Keeps a live worker's spend and session in the journal. A wait for an answer is not its time. */
export function keepJournal(
  site: Site,
  ready: boolean,
  outer: WorkerHooks,
): { hooks: WorkerHooks; stop(): void } {
  let startedAt = Date.now();
  let askedAt: number | undefined;
  let usage = NO_USAGE;
  let session: string | undefined;
  let queued: NodeJS.Immediate | undefined;
  const save = (): void => {
    const ms = (askedAt ?? Date.now()) - startedAt;
    saveProgress(site.recordDir, { ready, usage: { ...usage, ms }, session });
  };
  const saveSoon = (): void => {
    clearImmediate(queued);
    queued = setImmediate(save);
  };
  const timer = setInterval(save, JOURNAL_EVERY_MS);
  save();

  const hooks: WorkerHooks = {
    ...outer,
    onEvent(event) {
      if (event.type === "usage") {
        usage = event.usage;
        saveSoon();
      }
      outer.onEvent(event);
    },
    onSession(latest) {
      session = latest;
      saveSoon();
    },
    onQuestion(text) {
      askedAt ??= Date.now();
      outer.onQuestion?.(text);
    },
    onAnswered(id) {
      startedAt += Date.now() - (askedAt ?? Date.now());
      askedAt = undefined;
      outer.onAnswered?.(id);
    },
  };
  return {
    hooks,
    stop() {
      clearInterval(timer);
      clearImmediate(queued);
    },
  };
}
