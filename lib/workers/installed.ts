import { statSync } from "node:fs";
import which from "which";
import { UserError } from "../plan/user-error";
import { WORKER_KINDS, type WorkerKind } from "../plan/worker-choice";
import type { Login } from "./backend";
import { BACKENDS } from "./backends";
import { ask, type Answer, type Probe } from "./probe";

const AGENT_PROGRAMS = WORKER_KINDS.filter((kind) => BACKENDS[kind].program);

/** Runs nothing. The kinds whose command the user supplies need nothing installed. */
export async function isInstalled(kind: WorkerKind): Promise<boolean> {
  return !BACKENDS[kind].program || (await which(kind, { nothrow: true })) !== null;
}

/** The default worker: the first agent on the PATH. Runs nothing. */
export async function findInstalledWorker(): Promise<WorkerKind | null> {
  for (const kind of AGENT_PROGRAMS) {
    if (await isInstalled(kind)) return kind;
  }
  return null;
}

export interface AgentHealth {
  installed: boolean;
  version: string | null;
  login: Login | null;
  probes: Probe[];
}

/** Whether an agent would start, and at whose cost. It makes no request, so it costs nothing. */
export async function probeAgent(kind: WorkerKind, checkout?: string): Promise<AgentHealth> {
  const { label, install, program } = BACKENDS[kind];
  const health: AgentHealth = { installed: true, version: null, login: null, probes: [] };
  if (!program) return health;
  const add = (part: string, state: Probe["state"], detail: string, fix?: string): AgentHealth => {
    const words = [kind, part].filter(Boolean);
    health.probes.push({ id: words.join("-"), name: words.join(" "), state, detail, fix });
    return health;
  };

  const file = await which(kind, { nothrow: true });
  health.installed = file !== null;
  if (!file) return add("", "absent", `${label} is not on the PATH.`, install);
  const { ok, output, complaint } = await askVersion(file);
  if (!ok) return add("", "problem", `${label} does not start. ${complaint}`, install);
  health.version = /\d+\.\d+\.\d+\S*/.exec(output)?.[0] ?? null;
  add("", "ok", health.version ?? "Installed");

  try {
    if (checkout) program.checkRules(checkout);
    health.login = await program.findLogin(checkout);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return add("settings", "problem", error.message);
  }
  if (!health.login) return add("login", "problem", `${label} is not logged in.`, program.logIn);
  const { payer, surprise } = health.login;
  return surprise
    ? add("login", "warning", surprise.reason, surprise.fix)
    : add("login", "ok", payer);
}

export interface WorkerProbe extends AgentHealth {
  kind: WorkerKind;
  remedy: string;
}

export function probeWorkers(checkout?: string): Promise<WorkerProbe[]> {
  return Promise.all(
    WORKER_KINDS.map(async (kind) => ({
      kind,
      ...(await probeAgent(kind, checkout)),
      remedy: BACKENDS[kind].remedy,
    })),
  );
}

const versions = new Map<string, Answer>();

/** A review is computed at every edit, and a program that starts does so until it is replaced. */
async function askVersion(file: string): Promise<Answer> {
  const key = `${file} ${statSync(file).ctimeMs}`;
  const answer = versions.get(key) ?? (await ask(file, "--version"));
  if (answer.ok) versions.set(key, answer);
  return answer;
}
