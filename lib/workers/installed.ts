import which from "which";
import { WORKER_KINDS, type WorkerKind } from "../plan/worker-choice";
import { BACKENDS } from "./backends";

const PROBE_TIMEOUT_MS = 20_000;
const AGENT_PROGRAMS = WORKER_KINDS.filter((kind) => BACKENDS[kind].install);

export interface WorkerProbe {
  kind: WorkerKind;
  installed: boolean;
  version: string | null;
  remedy: string;
}

/** Runs nothing. The kinds whose command the user supplies need nothing installed. */
export async function isInstalled(kind: WorkerKind): Promise<boolean> {
  return !BACKENDS[kind].install || (await which(kind, { nothrow: true })) !== null;
}

/** The default worker: the first agent on the PATH. Runs nothing. */
export async function findInstalledWorker(): Promise<WorkerKind | null> {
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
      const version = installed && BACKENDS[kind].install ? await versionOf(kind) : null;
      return { kind, installed, version, remedy: BACKENDS[kind].remedy };
    }),
  );
}

async function versionOf(program: string): Promise<string | null> {
  const options = { reject: false, timeout: PROBE_TIMEOUT_MS, stdin: "ignore" } as const;
  const { execa } = await import("execa");
  const { stdout } = await execa(program, ["--version"], options);
  return /\d+\.\d+\.\d+\S*/.exec(stdout)?.[0] ?? null;
}
