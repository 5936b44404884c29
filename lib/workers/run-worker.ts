import { NO_USAGE } from "../plan/budget";
import type { WorkerKind } from "../plan/worker-choice";
import { clip } from "../process/lines";
import { maskValue } from "../process/masking";
import { runClaude } from "./claude";
import { runCodex } from "./codex";
import { runCommandWorker } from "./command";
import {
  failure,
  type Dispatch,
  type WorkerEnd,
  type WorkerExit,
  type WorkerHooks,
} from "./dispatch";
import { isInstalled, REMEDIES } from "./installed";
import type { Backend } from "./launch";
import { Monitor } from "./monitor";
import { collectResult } from "./result";

const MAX_MESSAGE = 1_000;

const BACKENDS: Record<WorkerKind, Backend> = {
  claude: runClaude,
  codex: runCodex,
  // Its SDK takes longer to load than all the rest of the runner.
  acp: async (...args) => (await import("./acp")).runAcpAgent(...args),
  command: runCommandWorker,
};

/** Runs one worker under its ceilings. When this resolves, none of its processes is left. */
export async function runWorker(dispatch: Dispatch, hooks: WorkerHooks): Promise<WorkerExit> {
  const { kind } = dispatch.worker;
  if (!(await isInstalled(kind))) {
    return {
      end: failure("missing", `"${kind}" is not on the PATH. ${REMEDIES[kind]}`),
      usage: NO_USAGE,
    };
  }
  if (hooks.signal.aborted) return { end: { kind: "stopped" }, usage: NO_USAGE };

  const monitor = new Monitor(dispatch, hooks);
  const ran = await BACKENDS[kind](dispatch, monitor).finally(() => monitor.close());
  const { usage, verdict } = monitor;
  const { result, problem } = await collectResult(dispatch, ran.answer);

  let end: WorkerEnd = verdict ?? ran.end;
  if (end.kind === "finished" && problem) end = failure("result", problem);
  if (end.kind === "failed")
    end = failure(end.cause, clip(dispatch.mask(end.message), MAX_MESSAGE));
  if (result === undefined) return { end, usage };
  return { end, usage, result: maskValue(result, dispatch.mask, dispatch.resultSchema) };
}
