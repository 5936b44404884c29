import { expectDecision, stopExpecting } from "../control/early-runner";
import { keepFollowingRequests } from "../control/follow-requests";
import type { Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { findRun, watchRun } from "../store/runs";
import type { LiveUpdate } from "../view/live-update";
import type { NodeCard } from "../view/scene";
import { livePage } from "./run-page";

/** Server-sent events: an update now, and another whenever the run changes. */
export async function runEvents(id: string, signal: AbortSignal): Promise<ReadableStream | null> {
  if (!(await findRun(id))) return null;
  const closed = new AbortController();
  const open = AbortSignal.any([signal, closed.signal]);
  keepFollowingRequests(id, open);
  open.addEventListener("abort", () => stopExpecting(id, open));
  const updates = liveUpdatesOf(readyAtGates(watchRun(id, open), open));
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(stream) {
      const { done, value } = await updates.next();
      if (closed.signal.aborted) return;
      if (done) return stream.close();
      stream.enqueue(encoder.encode(`retry: 1000\ndata: ${JSON.stringify(value)}\n\n`));
    },
    cancel: () => closed.abort(),
  });
}

/** While a page shows a gate, a runner waits for its click. */
async function* readyAtGates(runs: AsyncIterable<Run>, open: AbortSignal): AsyncGenerator<Run> {
  for await (const run of runs) {
    const isAtGate = schedule(run).state === "awaiting-continue" && !open.aborted;
    (isAtGate ? expectDecision : stopExpecting)(run.id, open);
    yield run;
  }
}

async function* liveUpdatesOf(runs: AsyncIterable<Run>): AsyncGenerator<LiveUpdate> {
  const sent = new Map<string, string>();
  const isNew = (key: string, value: unknown): boolean => {
    const [before, now] = [sent.get(key), JSON.stringify(value)];
    sent.set(key, now);
    return now !== before;
  };
  // A gate's button must arrive together with the revision that it sends back.
  const isDue = (card: NodeCard): boolean => card.look !== "gate" && isNew(`card ${card.id}`, card);

  let redrawAt = 0;
  for await (const run of runs) {
    const { situation, meters, scene } = await livePage(run);
    if (isNew("page", [run.revision, situation])) redrawAt = run.seq;
    yield {
      seq: run.seq,
      state: situation.state,
      redrawAt,
      meters,
      cards: scene.cards.filter(isDue),
    };
  }
}
