import { writeFile } from "node:fs/promises";
import { split } from "shlex";
import { inert } from "../text/inert";
import { clip, readLines } from "./lines";
import { type Mask } from "./masking";
import { findRefusal } from "./sandbox-refusal";
import { supervise, type Launch } from "./supervise";

const MAX_LINE = 4_000;
const HEAD_LENGTH = 1_000_000;
const END_LENGTH = 200_000;
const TAIL_LENGTH = 4_000;
const TIMED_OUT = 124;

export interface CommandRun extends Omit<Launch, "command" | "input"> {
  command: string;
  shell: boolean;
  timeoutMs: number;
  logFile?: string;
  mask?: Mask;
  /** Receives standard output alone, unmasked and uncut. */
  onStdout?(chunk: string): void;
}

/** Runs a command to its end, keeping the beginning and the end of its output. */
export async function runCommand(
  run: CommandRun,
): Promise<{ exit: number; ms: number; tail: string; refusedFolder?: string }> {
  const startedAt = Date.now();
  const timeout = AbortSignal.timeout(run.timeoutMs);
  const child = supervise({
    ...run,
    command: run.shell ? run.command : wordsOf(run.command),
    input: "",
    signal: run.signal ? AbortSignal.any([run.signal, timeout]) : timeout,
  });

  if (run.onStdout) child.stdout.on("data", run.onStdout);

  const mask = run.mask ?? inert;
  let head = "";
  let end = "";
  let truncated = false;
  const keep = (line: string, omitted: number): void => {
    const text = `${clip(mask(line), MAX_LINE, omitted)}\n`;
    if (head.length < HEAD_LENGTH) head += text;
    else end += text;
    if (end.length < 2 * END_LENGTH) return;
    end = end.slice(-END_LENGTH);
    truncated = true;
  };
  const [code] = await Promise.all([
    child.exit,
    // More than is kept, so that a secret at the cut is masked before it is cut.
    readLines(child.stdout, 2 * MAX_LINE, keep),
    readLines(child.stderr, 2 * MAX_LINE, keep),
  ]);

  const printed = head + (truncated ? "[output truncated here]\n" : "") + end;
  const refusal = code !== 0 && run.confinement ? findRefusal(printed, run.confinement) : null;
  const output = refusal ? `${printed}${refusal.explanation}\n` : printed;
  if (run.logFile) await writeFile(run.logFile, output, { mode: 0o600 });
  const exit = timeout.aborted ? TIMED_OUT : code;
  return {
    exit,
    ms: Date.now() - startedAt,
    tail: output.slice(-TAIL_LENGTH),
    ...(refusal?.folder && { refusedFolder: refusal.folder }),
  };
}

/** A command that cannot be split fails like any other, with the reason as its output. */
function wordsOf(command: string): string[] {
  try {
    return split(command);
  } catch (error) {
    return [
      "/bin/sh",
      "-c",
      'echo "$0" >&2; exit 2',
      `Cannot read the command: ${(error as Error).message}`,
    ];
  }
}
