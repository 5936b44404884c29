import which from "which";
import { readLines } from "../process/lines";
import { supervise, type Launch, type Supervised } from "../process/supervise";
import type { Dispatch } from "./dispatch";
import { MAX_LINE, type Monitor } from "./monitor";
import { resultFile } from "./result";
import { withToolState, type ToolState } from "./tool-state";

const LAST_WORDS = 500;
/** The exit status of a program that does not exist. */
export const NOT_FOUND = 127;
/** One message of an agent may hold a whole file or image. */
export const MAX_AGENT_LINE = 32_000_000;

export interface Program extends Pick<Launch, "command" | "env" | "input"> {
  state?: ToolState;
  /** Ends this start of the program, and not the attempt. */
  interrupt?: AbortSignal;
}

export interface ProgramExit {
  code: number;
  /** The end of its standard error. */
  lastWords: string;
}

/** Starts a worker's program. Its standard error goes to the transcript; the caller reads the rest. */
export function launch(
  dispatch: Dispatch,
  monitor: Monitor,
  { state, interrupt, ...program }: Program,
): Pick<Supervised, "stdin" | "stdout"> & { exit: Promise<ProgramExit> } {
  const { cwd, tag, confinement } = dispatch;
  const { stdin, stdout, stderr, exit } = supervise({
    ...program,
    command: asTheUserRunsIt(program.command),
    cwd,
    tag,
    env: { ...workerVariables(dispatch), ...program.env },
    confinement: confinement && state ? withToolState(confinement, state) : confinement,
    signal: interrupt ? AbortSignal.any([monitor.signal, interrupt]) : monitor.signal,
  });

  let lastWords = "";
  const drained = readLines(stderr, MAX_LINE, (text, omitted) => {
    monitor.emit({ type: "text", text, stream: "stderr" }, omitted);
    lastWords = `${lastWords}\n${dispatch.mask(text)}`.slice(-LAST_WORDS);
  });
  return {
    stdin,
    stdout,
    exit: Promise.all([exit, drained]).then(([code]) => ({ code, lastWords: lastWords.trim() })),
  };
}

/** The agent is the user's own, although the worktree's tools come first on its PATH. */
function asTheUserRunsIt(command: Launch["command"]): Launch["command"] {
  if (typeof command === "string") return command;
  const [name = "", ...args] = command;
  return [(!name.includes("/") && which.sync(name, { nothrow: true })) || name, ...args];
}

function workerVariables(dispatch: Dispatch): Launch["env"] {
  const files = [...dispatch.owns, ...dispatch.granted].map(({ path }) => path);
  return {
    WAVEGATE_RUN: dispatch.run,
    WAVEGATE_NODE: dispatch.node,
    WAVEGATE_ATTEMPT: String(dispatch.attempt),
    WAVEGATE_ROLE: dispatch.role,
    WAVEGATE_FILES: JSON.stringify([...new Set(files)]),
    WAVEGATE_RESULT: resultFile(dispatch),
    WAVEGATE_MODEL: dispatch.model,
    WAVEGATE_EFFORT: dispatch.effort,
    ...dispatch.env,
  };
}
