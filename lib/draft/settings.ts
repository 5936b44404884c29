import { homedir } from "node:os";
import path from "node:path";
import type { Plan } from "../plan/plan";
import { UserError } from "../plan/user-error";
import type { WorkerChoice } from "../plan/worker-choice";
import { probeSandbox } from "../process/sandbox";
import type { Options, Sandbox, Settings } from "../settings/settings";
import { needsLocalWorker } from "../settings/temporal";
import { BACKENDS } from "../workers/backends";
import { findInstalledWorker, isInstalled } from "../workers/installed";

const DEFAULT_STALL_MINUTES = 10;

export async function resolveSettings(
  plan: Pick<Plan, "nodes">,
  options: Options,
  caches: string[],
): Promise<Settings> {
  const [worker, sandbox] = await Promise.all([
    chooseWorker(plan, options),
    chooseSandbox(options, caches),
  ]);
  return {
    worker,
    workerLabel: options.workerLabel,
    model: options.model,
    effort: options.effort,
    ...(options.install?.length && { install: options.install }),
    setup: options.setup ?? [],
    copy: options.copy ?? [],
    sandbox,
    notify: options.notify,
    stallMinutes: options.stallMinutes ?? DEFAULT_STALL_MINUTES,
  };
}

async function chooseWorker(plan: Pick<Plan, "nodes">, options: Options): Promise<WorkerChoice> {
  const { command } = options;
  const kind = options.worker ?? (command ? "command" : await findInstalledWorker());
  if (!kind) {
    const agents = Object.values(BACKENDS).flatMap(({ label, install }) =>
      install ? `${label} (${install})` : [],
    );
    throw new UserError(
      `No worker is installed. Get ${agents.join(" or ")}, or name any program with --command CMD.`,
    );
  }
  const runsHere = !options.temporal || needsLocalWorker(plan);
  for (const used of new Set([kind, ...plan.nodes.flatMap((node) => node.worker ?? [])])) {
    const { install } = BACKENDS[used];
    if (!install) {
      if (!command?.trim()) throw new UserError(`The ${used} worker needs --command CMD.`);
    } else if (runsHere && !(await isInstalled(used))) {
      throw new UserError(`The worker ${used} is not on the PATH. Get it with: ${install}`);
    }
  }
  return { kind, command };
}

async function chooseSandbox(options: Options, detected: string[]): Promise<Sandbox> {
  if (options.sandbox === "off") return { level: "off", caches: [] };
  const probe = await probeSandbox();
  if (probe.works) {
    const declared = (options.caches ?? []).map((dir) =>
      path.resolve(homedir(), dir.replace(/^~(\/|$)/, "")),
    );
    return { level: "confined", caches: [...new Set([...detected, ...declared])] };
  }
  if (options.sandbox === "on") {
    throw new UserError(
      `The sandbox cannot be used. ${probe.reason} Fix that, or use --sandbox auto.`,
    );
  }
  return { level: "unavailable", reason: probe.reason, caches: [] };
}
