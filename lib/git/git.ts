import { execFile, spawn, type ExecFileException } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { endLeftovers, TAG_VARIABLE } from "../process/leftovers";

/** Git refused, or is missing. The message says what it was asked and what it answered. */
export class GitError extends Error {
  override name = "GitError";
}

/** A git command was ended because its run was stopped. Nothing is wrong with what it was asked. */
export class GitStopped extends GitError {}

/** Left set by a hook or a script that started us, these would aim git at another repository. */
export const REPOSITORY_VARIABLES = [
  "GIT_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_COMMON_DIR",
  "GIT_OBJECT_DIRECTORY",
  "GIT_NAMESPACE",
  "GIT_PREFIX",
];

const ALWAYS = ["gc.auto=0", "maintenance.auto=false", "core.fsmonitor=false", "color.ui=never"];

const MISSING = "git is not installed, or that folder is gone.";

let tag: string | undefined;

/** Lets a later process find the git commands that this one leaves running when it is killed. */
export function tagGitCommands(name: string): void {
  tag = `${process.env[TAG_VARIABLE] ?? ""}[${name}]`;
}

/** For each command in progress, what starts its last seconds. */
const running = new Set<(graceMs: number) => void>();
let graceAfterStop: number | undefined;

/**
 * From now on, ends each git command of this process that takes longer than `graceMs`. Not at once,
 * because stopping saves the work so far, and that takes git.
 */
export function stopGitCommands(graceMs: number): void {
  if (graceAfterStop !== undefined) return;
  graceAfterStop = graceMs;
  for (const hurry of running) hurry(graceMs);
}

export interface GitOptions {
  cwd: string;
  env?: Record<string, string>;
  config?: string[];
  input?: string;
  /** Exit codes besides 0 that are an answer rather than a failure. */
  allow?: number[];
  /** Only for the one commit that is the user's own. */
  hooks?: boolean;
  /** File names need not be UTF-8, so those that go back to git travel as one byte a character. */
  encoding?: "utf8" | "latin1";
  /** Output past this many bytes is cut off. */
  maxBytes?: number;
  /** Ends the command, with the hooks and filters that it started. */
  signal?: AbortSignal;
  timeoutMs?: number;
}

export interface GitResult {
  stdout: string;
  stderr: string;
  exit: number;
  truncated: boolean;
}

function launchOf(
  args: string[],
  options: GitOptions,
): { argv: string[]; env: NodeJS.ProcessEnv; ownTag: string } {
  const { hooks } = options;
  const config = [
    ...ALWAYS,
    ...(hooks ? [] : ["core.hooksPath=/dev/null"]),
    ...(options.config ?? []),
  ];
  const ownTag = `git:${randomUUID()}`;
  const env = {
    ...process.env,
    ...Object.fromEntries(REPOSITORY_VARIABLES.map((name) => [name, undefined])),
    ...(!hooks && { LC_ALL: "C", GIT_LITERAL_PATHSPECS: "1", GIT_OPTIONAL_LOCKS: "0" }),
    GIT_TERMINAL_PROMPT: "0",
    [TAG_VARIABLE]: `${tag ?? process.env[TAG_VARIABLE] ?? ""}[${ownTag}]`,
    ...options.env,
  };
  return { argv: [...config.flatMap((setting) => ["-c", setting]), ...args], env, ownTag };
}

/** For output of any size. Git waits while its reader does, and ends if that stops reading. */
export async function* streamGit(
  args: string[],
  options: Pick<GitOptions, "cwd" | "env" | "config">,
): AsyncGenerator<Buffer> {
  const { argv, env } = launchOf(args, options);
  const child = spawn("git", argv, { cwd: options.cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  const failure = Promise.all([text(child.stderr), once(child, "close")]).then(
    ([said, [exit, signal]]) => exit !== 0 && (said.trim() || `it ended with ${signal ?? exit}`),
    () => MISSING,
  );
  yield* child.stdout;
  const cause = await failure;
  if (cause) throw new GitError(`git ${args[0]} failed in ${options.cwd}: ${cause}`);
}

export async function runGit(args: string[], options: GitOptions): Promise<GitResult> {
  const { cwd, encoding = "utf8" } = options;
  const { argv, env, ownTag } = launchOf(args, options);
  const stopped = (): GitError => new GitStopped(`git ${args[0]} was stopped in ${cwd}.`);
  if (options.signal?.aborted) throw stopped();
  const limit = limitCommand(ownTag, options);
  // Not execa, which would double the cost of these many short calls.
  const [error, stdout, errorBytes] = await new Promise<[ExecFileException | null, Buffer, Buffer]>(
    (resolve) => {
      const settings = {
        cwd,
        env,
        encoding: "buffer",
        maxBuffer: options.maxBytes ?? 1e9,
      } as const;
      const { stdin } = execFile("git", argv, settings, (...result) => resolve(result));
      stdin?.on("error", () => undefined).end(options.input ?? "", encoding);
    },
  ).finally(limit.lift);
  if (error && limit.endedBy() === "stop") throw stopped();
  if (error && limit.endedBy() === "time") {
    throw new GitError(`git ${args[0]} did not finish in ${cwd}.`);
  }

  const stderr = errorBytes.toString().trim();
  const exit = !error ? 0 : typeof error.code === "number" ? error.code : -1;
  const truncated =
    error?.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER" && options.maxBytes !== undefined;
  if (error && !truncated && !options.allow?.includes(exit)) {
    const cause =
      error.code === "ENOENT" ? MISSING : stderr || `it ended with ${error.signal ?? error.code}`;
    throw new GitError(`git ${args[0]} failed in ${cwd}: ${cause}`);
  }
  return { stdout: stdout.toString(encoding), stderr, exit, truncated };
}

function limitCommand(
  ownTag: string,
  { signal, timeoutMs }: GitOptions,
): { endedBy(): "stop" | "time" | null; lift(): void } {
  let cause: "stop" | "time" | null = null;
  const end = (why: "stop" | "time"): void => {
    cause ??= why;
    void endLeftovers(ownTag);
  };
  const stop = (): void => end("stop");
  const timers = timeoutMs ? [setTimeout(end, timeoutMs, "time")] : [];
  const hurry = (graceMs: number): void => void timers.push(setTimeout(stop, graceMs));
  if (graceAfterStop === undefined) running.add(hurry);
  else hurry(graceAfterStop);
  signal?.addEventListener("abort", stop);
  return {
    endedBy: () => cause,
    lift() {
      running.delete(hurry);
      timers.forEach(clearTimeout);
      signal?.removeEventListener("abort", stop);
    },
  };
}

/** Its output, without the final line break. */
export async function git(args: string[], options: GitOptions): Promise<string> {
  return (await runGit(args, options)).stdout.replace(/\n$/, "");
}

/** The fields of output that was asked for with `-z`. */
export async function gitFields(args: string[], options: GitOptions): Promise<string[]> {
  return (await runGit(args, options)).stdout.split("\0").slice(0, -1);
}

/** A file name that was read as `latin1`, for people and for ownership. */
export function readable(rawPath: string): string {
  return Buffer.from(rawPath, "latin1").toString();
}
