import which from "which";
import { WORKER_KINDS, type WorkerKind } from "../plan/worker-choice";

const PROBE_TIMEOUT_MS = 20_000;
const AGENT_PROGRAMS = ["claude", "codex"] as const;
type AgentProgram = (typeof AGENT_PROGRAMS)[number];

export const REMEDIES: Record<WorkerKind, string> = {
  claude:
    'Install it with "npm install -g @anthropic-ai/claude-code", then run "claude" to log in.',
  codex: 'Install it with "npm install -g @openai/codex", then run "codex login".',
  acp: 'Name an agent that speaks ACP, as in --worker acp --command "gemini --acp".',
  command: "Name any program with --command.",
};

export interface WorkerProbe {
  kind: WorkerKind;
  installed: boolean;
  version: string | null;
  remedy: string;
}

function hasOwnProgram(kind: WorkerKind): kind is AgentProgram {
  return AGENT_PROGRAMS.some((program) => program === kind);
}

/** Runs nothing. The kinds whose command the user supplies need nothing installed. */
export async function isInstalled(kind: WorkerKind): Promise<boolean> {
  return !hasOwnProgram(kind) || (await which(kind, { nothrow: true })) !== null;
}

/** The default worker: the first agent on the PATH. Runs nothing. */
export async function findInstalledWorker(): Promise<AgentProgram | null> {
  for (const kind of AGENT_PROGRAMS) {
    if (await isInstalled(kind)) return kind;
  }
  return null;
}

/** Asks each installed agent for its version, which needs no login and costs nothing. */
export function probeWorkers(): Promise<WorkerProbe[]> {
  return Promise.all(
    WORKER_KINDS.map(async (kind) => {
      const installed = await isInstalled(kind);
      const version = installed && hasOwnProgram(kind) ? await versionOf(kind) : null;
      return { kind, installed, version, remedy: REMEDIES[kind] };
    }),
  );
}

async function versionOf(program: AgentProgram): Promise<string | null> {
  const options = { reject: false, timeout: PROBE_TIMEOUT_MS, stdin: "ignore" } as const;
  const { execa } = await import("execa");
  const { stdout } = await execa(program, ["--version"], options);
  return /\d+\.\d+\.\d+\S*/.exec(stdout)?.[0] ?? null;
}
