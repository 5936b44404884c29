import { homedir } from "node:os";
import path from "node:path";
import type { Plan } from "../plan/plan";
import { kindsIn, type WorkerChoice } from "../plan/worker-choice";
import { probeSandbox } from "../process/sandbox";
import type { Options, Sandbox, Settings } from "../settings/settings";
import { needsLocalWorker } from "../settings/temporal";
import { BACKENDS } from "../workers/backends";
import { findInstalledWorker, isInstalled } from "../workers/installed";
import { newLookups, type Lookups } from "./lookups";
import { NeedsSetting } from "./needs-setting";

const DEFAULT_STALL_MINUTES = 10;

export async function resolveSettings(
  plan: Pick<Plan, "nodes">,
  options: Options,
  caches: string[],
  once: Lookups = newLookups(),
): Promise<Settings> {
  const [worker, sandbox] = await Promise.all([
    chooseWorker(plan, options),
    chooseSandbox(options, caches, once),
  ]);
  return {
    worker,
    workerLabel: options.workerLabel,
    model: options.model || undefined,
    effort: options.effort,
    ...(options.mcp && { mcp: options.mcp }),
    ...(options.install?.length && { install: options.install }),
    setup: options.setup ?? [],
    copy: options.copy ?? [],
    sandbox,
    notify: options.notify || undefined,
    ...(options.preview && { preview: options.preview }),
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
    throw new NeedsSetting(
      "worker",
      "No worker is installed.",
      `No worker is installed. Get ${agents.join(" or ")}, or name any program with --command CMD.`,
    );
  }
  const runsHere = !options.temporal || needsLocalWorker(plan);
  const kinds = kindsIn(plan.nodes, { kind });
  const takers = kinds.filter((used) => !BACKENDS[used].install);
  if (takers.length > 1) {
    const message = `A run has one command, so it cannot have both the ${takers.join(" and the ")} worker.`;
    throw new NeedsSetting("worker", message, message);
  }
  for (const used of kinds) {
    const { install } = BACKENDS[used];
    if (!install) {
      if (command?.trim()) continue;
      const message = `The ${used} worker needs --command CMD.`;
      throw new NeedsSetting("command", `The ${used} worker needs a command.`, message);
    } else if (runsHere && !(await isInstalled(used))) {
      const message = `The worker ${used} is not on the PATH. Get it with: ${install}`;
      throw new NeedsSetting("worker", message, message);
    }
  }
  return { kind, command };
}

async function chooseSandbox(
  options: Options,
  detected: string[],
  once: Lookups,
): Promise<Sandbox> {
  if (options.sandbox === "off") return { level: "off", caches: [] };
  const probe = await once(["sandbox"], probeSandbox);
  const declared = (options.caches ?? []).map((dir) =>
    path.resolve(homedir(), dir.replace(/^~(\/|$)/, "")),
  );
  const caches = [...new Set([...detected, ...declared])];
  if (probe.works) return { level: "confined", caches };
  if (options.sandbox === "on") {
    const fact = `The sandbox cannot be used. ${probe.reason}`;
    throw new NeedsSetting("sandbox", fact, `${fact} Fix that, or use --sandbox auto.`);
  }
  return { level: "unavailable", reason: probe.reason, caches };
}
