/** One thing that a first run depends on, as `doctor`, the review and the Settings page show it. */
export interface Probe {
  id: string;
  name: string;
  /** A `problem` will fail a run that needs it. What is `absent` matters only if it is chosen. */
  state: "ok" | "warning" | "problem" | "absent";
  detail: string;
  /** The shell command that puts it right. */
  fix?: string;
}

/** Why something does not work. */
export interface Fault {
  reason: string;
  fix?: string;
}

const TIMEOUT_MS = 20_000;

export interface Answer {
  ok: boolean;
  output: string;
  /** The first line of its complaint, if it failed. */
  complaint: string;
}

/** Asks a program something that needs no network and costs nothing. */
export async function ask(program: string, ...args: string[]): Promise<Answer> {
  const { execa } = await import("execa");
  const options = { reject: false, timeout: TIMEOUT_MS, stdin: "ignore" } as const;
  const { failed, stdout, stderr, shortMessage } = await execa(program, args, options);
  const lines = `${stderr}\n${shortMessage}`.split("\n");
  const complaint = lines.find((line) => line.trim() && !line.startsWith("WARNING")) ?? "";
  return { ok: !failed, output: `${stdout}\n${stderr}`, complaint };
}
