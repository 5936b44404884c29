import type { Run } from "../../run/run";
import type { Pulse } from "../../view/pulse";
import type { Face } from "../../view/scene";
import { findRun, watchRun } from "../runs";
import { livePage } from "./run-page";

/** Server-sent events: a pulse now, and another whenever the run changes. */
export async function runEvents(id: string, signal: AbortSignal): Promise<ReadableStream | null> {
  if (!(await findRun(id))) return null;
  const closed = new AbortController();
  const pulses = pulsesOf(watchRun(id, AbortSignal.any([signal, closed.signal])));
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(stream) {
      const { done, value } = await pulses.next();
      if (closed.signal.aborted) return;
      if (done) return stream.close();
      stream.enqueue(encoder.encode(`retry: 1000\ndata: ${JSON.stringify(value)}\n\n`));
    },
    cancel: () => closed.abort(),
  });
}

async function* pulsesOf(runs: AsyncIterable<Run>): AsyncGenerator<Pulse> {
  const sent = new Map<string, string>();
  const isNew = (key: string, value: unknown): boolean => {
    const [before, now] = [sent.get(key), JSON.stringify(value)];
    sent.set(key, now);
    return now !== before;
  };
  // A gate's button must arrive together with the revision that it sends back.
  const isDue = (face: Face): boolean => face.look !== "gate" && isNew(`face ${face.id}`, face);

  let redrawAt = 0;
  for await (const run of runs) {
    const { situation, meters, scene } = await livePage(run);
    if (isNew("page", [run.revision, situation])) redrawAt = run.seq;
    yield {
      seq: run.seq,
      state: situation.state,
      redrawAt,
      meters,
      faces: scene.faces.filter(isDue),
    };
  }
}
