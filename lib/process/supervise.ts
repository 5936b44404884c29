import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { constants } from "node:os";
import type { Readable, Writable } from "node:stream";
import { identify } from "./identity";
import { endLeftovers, TAG_VARIABLE } from "./leftovers";
import { HAS_PROC } from "./process-table";
import { confine, type Confinement } from "./sandbox";
import { followProcesses } from "./sightings";
import { watchOver } from "./watchdog";

/** How long a process that escaped may keep the output open after all the others have ended. */
const DRAIN_MS = 2_000;

export interface Launch {
  /** A string goes through the shell. */
  command: string | string[];
  cwd: string;
  /** Added to the user's environment. */
  env?: Record<string, string | undefined>;
  /** Without it, standard input stays open for the caller to write. */
  input?: string;
  tag: string;
  confinement: Confinement | null;
  signal?: AbortSignal;
}

export interface Supervised {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Resolves once the whole tree is gone. As in a shell: 127 if missing, 128 + n on a signal. */
  exit: Promise<number>;
}

/** Starts a command whose whole process tree ends when it exits, is aborted, or we die. */
export function supervise(launch: Launch): Supervised {
  const { command, cwd, confinement, signal } = launch;
  // `exec "$@"` interprets nothing, and reports a missing program the same way in the sandbox.
  const argv =
    typeof command === "string"
      ? ["/bin/sh", "-c", command]
      : ["/bin/sh", "-c", 'exec "$@"', "wavegate", ...command];
  const [file = "", ...args] = confinement ? confine(argv, cwd, confinement) : argv;

  const watchdog = watchOver();
  const own = randomUUID();
  const tags = `${process.env[TAG_VARIABLE] ?? ""}[${launch.tag}][${watchdog.tag}][${own}]`;
  const child = spawn(file, args, {
    cwd,
    env: { ...process.env, ...launch.env, PWD: cwd, [TAG_VARIABLE]: tags },
    detached: true,
  });
  // A program is free not to read its input.
  child.stdin.on("error", () => undefined);
  if (launch.input !== undefined) child.stdin.end(launch.input);

  const leader = child.pid === undefined ? undefined : identify(child.pid);
  const forget = leader && !HAS_PROC ? followProcesses(own, tags, leader) : undefined;
  let ending: Promise<void> | undefined;
  const end = (): Promise<void> => (ending ??= endLeftovers(own, leader));
  signal?.addEventListener("abort", end);
  if (signal?.aborted) void end();

  const exit = new Promise<number>((resolve) => {
    child.on("error", () => resolve(127));
    child.on("exit", (code, name) => resolve(code ?? 128 + (name ? constants.signals[name] : 0)));
  }).finally(async () => {
    signal?.removeEventListener("abort", end);
    await end();
    forget?.();
    watchdog.release();
    setTimeout(
      () => [child.stdout, child.stderr].forEach((out) => out.destroy()),
      DRAIN_MS,
    ).unref();
  });
  return { stdin: child.stdin, stdout: child.stdout, stderr: child.stderr, exit };
}
