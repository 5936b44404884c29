import { execFile, type ExecFileException } from "node:child_process";
import { TAG_VARIABLE } from "../process/leftovers";

/** Git refused, or is missing. The message says what it was asked and what it answered. */
export class GitError extends Error {
  override name = "GitError";
}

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

let tag: string | undefined;

/** Lets a later process find the git commands that this one leaves running when it is killed. */
export function tagGitCommands(name: string): void {
  tag = `${process.env[TAG_VARIABLE] ?? ""}[${name}]`;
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
}

export interface GitResult {
  stdout: string;
  stderr: string;
  exit: number;
  truncated: boolean;
}

export async function runGit(args: string[], options: GitOptions): Promise<GitResult> {
  const { cwd, hooks, encoding = "utf8" } = options;
  const config = [
    ...ALWAYS,
    ...(hooks ? [] : ["core.hooksPath=/dev/null"]),
    ...(options.config ?? []),
  ];
  const env = {
    ...process.env,
    ...Object.fromEntries(REPOSITORY_VARIABLES.map((name) => [name, undefined])),
    ...(!hooks && { LC_ALL: "C", GIT_LITERAL_PATHSPECS: "1", GIT_OPTIONAL_LOCKS: "0" }),
    GIT_TERMINAL_PROMPT: "0",
    [TAG_VARIABLE]: tag ?? process.env[TAG_VARIABLE],
    ...options.env,
  };
  const argv = [...config.flatMap((setting) => ["-c", setting]), ...args];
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
  );

  const stderr = errorBytes.toString().trim();
  const exit = !error ? 0 : typeof error.code === "number" ? error.code : -1;
  const truncated =
    error?.code === "ERR_CHILD_PROCESS_STDIO_MAXBUFFER" && options.maxBytes !== undefined;
  if (error && !truncated && !options.allow?.includes(exit)) {
    const missing = "git is not installed, or that folder is gone.";
    const cause =
      error.code === "ENOENT" ? missing : stderr || `it ended with ${error.signal ?? error.code}`;
    throw new GitError(`git ${args[0]} failed in ${cwd}: ${cause}`);
  }
  return { stdout: stdout.toString(encoding), stderr, exit, truncated };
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
