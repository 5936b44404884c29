import type { WorkerHooks, WorkerMessage } from "../../lib/workers/dispatch";

/** Stands in for the run and its person. `log` has what the worker told them, in order. */
export function createPerson(answer?: (question: string) => string | undefined) {
  const log: string[] = [];
  const early: WorkerMessage[] = [];
  let receive = (message: WorkerMessage): void => void early.push(message);
  const say = (text: string): void => receive({ id: text, text });
  const hooks: Partial<WorkerHooks> = {
    listen(listener) {
      receive = listener;
      early.splice(0).forEach(listener);
      return () => (receive = () => undefined);
    },
    onDelivered: (id) => log.push(`delivered ${id}`),
    onAnswered: (id) => log.push(`answered ${id}`),
    onQuestion(text) {
      const [question = ""] = text.split("\n");
      log.push(`asked ${question}`);
      const reply = answer?.(question);
      if (reply) setImmediate(say, reply);
    },
    async claim({ path }) {
      log.push(`claimed ${path}`);
      if (path === "unknown.txt") throw new Error("The run cannot be reached.");
      return path === "free.txt" ? { granted: true } : { granted: false, holder: "billing" };
    },
  };
  return { log, say, hooks };
}
