import type { WorkerKind } from "../plan/worker-choice";
import { clip } from "../process/lines";
import { runCommandWorker } from "./command";
import {
  failure,
  type Dispatch,
  type WorkerEnd,
  type WorkerExit,
  type WorkerHooks,
} from "./dispatch";
import type { Backend } from "./launch";
import { Monitor } from "./monitor";
import { collectResult } from "./result";

const MAX_MESSAGE = 1_000;

const BACKENDS: Partial<Record<WorkerKind, Backend>> = {
  command: runCommandWorker,
};

/** Runs one worker under its ceilings. When this resolves, none of its processes is left. */
export async function runWorker(dispatch: Dispatch, hooks: WorkerHooks): Promise<WorkerExit> {
  const monitor = new Monitor(dispatch, hooks);
  const backend = BACKENDS[dispatch.worker.kind];
  if (!backend) throw new Error(`There is no back end for ${dispatch.worker.kind}.`);
  const ran = await backend(dispatch, monitor).finally(() => monitor.close());
  const { usage, verdict } = monitor;
  const { result, problem } = await collectResult(dispatch, ran.answer);

  let end: WorkerEnd = verdict ?? ran.end;
  if (end.kind === "finished" && problem) end = failure("result", problem);
  if (end.kind === "failed")
    end = failure(end.cause, clip(dispatch.mask(end.message), MAX_MESSAGE));
  return { end, usage, ...(result !== undefined && { result }) };
}
