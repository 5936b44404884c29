import { text } from "node:stream/consumers";
import { supervise } from "../process/supervise";

export interface UserCommand {
  cwd: string;
  env?: Record<string, string>;
  input?: string;
  signal: AbortSignal;
}

/**
 * Runs git, gh or glab with the user's hooks, filters and logins. Any of those may hang, so all that
 * it starts ends with `signal`, or with this process.
 */
export async function runAsUser(
  command: string[],
  { input = "", signal, ...launch }: UserCommand,
): Promise<{ exit: number; stdout: string; said: string }> {
  signal.throwIfAborted();
  const env = { GIT_TERMINAL_PROMPT: "0", ...launch.env };
  const child = supervise({
    ...launch,
    command,
    env,
    input,
    signal,
    tag: "user",
    confinement: null,
  });
  const [exit, stdout, stderr] = await Promise.all([
    child.exit,
    // A stream is cut off if a program that escaped keeps it open.
    text(child.stdout).catch(() => ""),
    text(child.stderr).catch(() => ""),
  ]);
  signal.throwIfAborted();
  return { exit, stdout, said: `${stdout}${stderr}`.trim().slice(-4_000) };
}
