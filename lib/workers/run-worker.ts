import { NO_USAGE } from "../plan/budget";
import { UserError } from "../plan/user-error";
import { clip } from "../process/lines";
import type { Run } from "./backend";
import { BACKENDS } from "./backends";
import { Claims } from "./claims";
import { Conversation } from "./conversation";
import {
  failure,
  type Dispatch,
  type WorkerEnd,
  type WorkerExit,
  type WorkerHooks,
} from "./dispatch";
import { Guard } from "./guard";
import { isInstalled } from "./installed";
import { Monitor } from "./monitor";
import { collectResult } from "./result";

const MAX_MESSAGE = 1_000;

/** Runs one worker under its ceilings. When this resolves, none of its processes is left. */
export async function runWorker(asked: Dispatch, hooks: WorkerHooks): Promise<WorkerExit> {
  const { kind } = asked.worker;
  if (!(await isInstalled(kind))) {
    return {
      end: failure("missing", `"${kind}" is not on the PATH. ${BACKENDS[kind].remedy}`),
      usage: NO_USAGE,
    };
  }
  const { run } = await BACKENDS[kind].load();
  const dispatch = { ...asked, ownSandbox: await usesOwnSandbox(asked, hooks) };
  if (hooks.signal.aborted) return { end: { kind: "stopped" }, usage: NO_USAGE };

  const monitor = new Monitor(dispatch, hooks);
  const conversation = new Conversation(dispatch, hooks, monitor);
  const guard = new Guard(dispatch, monitor, new Claims(hooks));
  const start = (): ReturnType<Run> => run(dispatch, monitor, conversation, guard);
  const ran = await start()
    .then((first) => {
      if (!isSessionLost(first.end, monitor, conversation)) return first;
      const text = "Its earlier session could not be continued, so it starts afresh.";
      monitor.emit({ type: "notice", kind: "info", text });
      conversation.startAfresh();
      return start();
    })
    .catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
      return { end: failure("missing", error.message), answer: undefined };
    })
    .finally(() => {
      conversation.close();
      monitor.close();
    });
  const { usage } = monitor;
  const { result, problem } = await collectResult(dispatch, ran.answer);

  let end: WorkerEnd = monitor.judge(ran.end);
  if (end.kind === "finished" && problem) end = failure("result", problem);
  if (end.kind === "failed") {
    const logIn = end.cause === "login" && BACKENDS[kind].program?.logIn;
    const message = clip(dispatch.mask(end.message), MAX_MESSAGE);
    end = { ...end, message: logIn ? `${message} To log in: ${logIn}` : message };
  }
  const { question, session } = conversation;
  return {
    end,
    usage,
    ...(result !== undefined && { result }),
    ...(question !== undefined && { question }),
    ...(session !== undefined && { session }),
  };
}

/**
 * A session may be gone, damaged or another login's, and each agent says so in words of its own.
 * A provider's limit or outage says nothing about the session, which is then kept for later.
 */
function isSessionLost(end: WorkerEnd, monitor: Monitor, conversation: Conversation): boolean {
  const { calls, tokens } = monitor.usage;
  if (!conversation.earlier || end.kind !== "failed" || monitor.verdict || calls || tokens)
    return false;
  return end.cause === "task" || (end.cause === "login" && !conversation.hasBegun);
}

/** Sandboxes do not nest well, so the agent's own is on only where Wavegate's cannot be. */
async function usesOwnSandbox(dispatch: Dispatch, hooks: WorkerHooks): Promise<boolean> {
  const { program } = BACKENDS[dispatch.worker.kind];
  if (!program || dispatch.confinement || dispatch.sandboxOff) return false;
  if (dispatch.ownSandbox !== undefined) return dispatch.ownSandbox;
  const fault = await program.probeOwnSandbox();
  if (fault) {
    const text = dispatch.mask(`It runs without any sandbox. ${fault.reason}`);
    hooks.onEvent({ type: "notice", kind: "info", text });
  }
  return !fault;
}
