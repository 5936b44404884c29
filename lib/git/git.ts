import { execa } from "execa";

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
  const result = await execa("git", [...config.flatMap((setting) => ["-c", setting]), ...args], {
    cwd,
    env: {
      ...Object.fromEntries(REPOSITORY_VARIABLES.map((name) => [name, undefined])),
      ...(!hooks && { LC_ALL: "C", GIT_LITERAL_PATHSPECS: "1", GIT_OPTIONAL_LOCKS: "0" }),
      GIT_TERMINAL_PROMPT: "0",
      ...options.env,
    },
    input: Buffer.from(options.input ?? "", encoding),
    encoding: "buffer",
    stripFinalNewline: false,
    maxBuffer: { stdout: options.maxBytes ?? 1e9 },
    reject: false,
  });

  const stderr = Buffer.from(result.stderr ?? [])
    .toString()
    .trim();
  const exit = result.exitCode ?? -1;
  const truncated = result.isMaxBuffer && options.maxBytes !== undefined;
  if (exit !== 0 && !truncated && !options.allow?.includes(exit)) {
    const cause = stderr || result.originalMessage || `exit ${exit}`;
    const hint =
      result.code === "ENOENT" ? " Is git installed, and is that folder still there?" : "";
    throw new GitError(`git ${args[0]} failed in ${cwd}: ${cause}${hint}`);
  }
  return { stdout: Buffer.from(result.stdout).toString(encoding), stderr, exit, truncated };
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
