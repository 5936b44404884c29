import { NO_USAGE } from "../plan/budget";
import { clip } from "../process/lines";
import { maskValue } from "../process/masking";
import { BACKENDS } from "./backends";
import {
  failure,
  type Dispatch,
  type WorkerEnd,
  type WorkerExit,
  type WorkerHooks,
} from "./dispatch";
import { isInstalled } from "./installed";
import { Monitor } from "./monitor";
import { collectResult } from "./result";

const MAX_MESSAGE = 1_000;

/** Runs one worker under its ceilings. When this resolves, none of its processes is left. */
export async function runWorker(dispatch: Dispatch, hooks: WorkerHooks): Promise<WorkerExit> {
  const { kind } = dispatch.worker;
  if (!(await isInstalled(kind))) {
    return {
      end: failure("missing", `"${kind}" is not on the PATH. ${BACKENDS[kind].remedy}`),
      usage: NO_USAGE,
    };
  }
  const { run } = await BACKENDS[kind].load();
  if (hooks.signal.aborted) return { end: { kind: "stopped" }, usage: NO_USAGE };

  const monitor = new Monitor(dispatch, hooks);
  const ran = await run(dispatch, monitor).finally(() => monitor.close());
  const { usage, verdict } = monitor;
  const { result, problem } = await collectResult(dispatch, ran.answer);

  let end: WorkerEnd = verdict ?? ran.end;
  if (end.kind === "finished" && problem) end = failure("result", problem);
  if (end.kind === "failed")
    end = failure(end.cause, clip(dispatch.mask(end.message), MAX_MESSAGE));
  if (result === undefined) return { end, usage };
  return { end, usage, result: maskValue(result, dispatch.mask, dispatch.resultSchema) };
}
