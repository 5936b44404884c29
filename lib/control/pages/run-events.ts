import { schedule } from "../../run/scheduler";
import { findRun, watchRun } from "../runs";

/** Server-sent events: the run's sequence number and state, now and whenever they change. */
export async function runEvents(id: string, signal: AbortSignal): Promise<ReadableStream | null> {
  if (!(await findRun(id))) return null;
  const closed = new AbortController();
  const runs = watchRun(id, AbortSignal.any([signal, closed.signal]));
  const encoder = new TextEncoder();
  return new ReadableStream({
    async pull(stream) {
      const { done, value: run } = await runs.next();
      if (closed.signal.aborted) return;
      if (done) return stream.close();
      const data = JSON.stringify({ seq: run.seq, state: schedule(run).state });
      stream.enqueue(encoder.encode(`retry: 1000\ndata: ${data}\n\n`));
    },
    cancel: () => closed.abort(),
  });
}
