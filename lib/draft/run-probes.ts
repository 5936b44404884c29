import type { Finding } from "../plan/finding";
import type { Plan } from "../plan/plan";
import { kindsIn, type WorkerKind } from "../plan/worker-choice";
import { probeSandbox } from "../process/sandbox";
import type { Settings } from "../settings/settings";
import { BACKENDS } from "../workers/backends";
import { probeAgent } from "../workers/installed";
import type { Probe } from "../workers/probe";
import type { Lookups } from "./lookups";
import { probeTools } from "./tool-probes";

/** What confines an agent where Wavegate's sandbox cannot. `remedy` would make that one work. */
export async function probeStandIn(kind: WorkerKind, remedy?: string): Promise<Probe | null> {
  const { label, program } = BACKENDS[kind];
  if (!program) return null;
  const fault = await program.probeOwnSandbox();
  const about = { id: `${kind}-sandbox`, name: `${kind} sandbox` };
  if (!fault) return { ...about, state: "ok", detail: `${label}'s own sandbox stands in.` };
  const detail = `Nothing confines ${label}'s commands. ${fault.reason}`;
  return { ...about, state: "warning", detail, fix: remedy ?? fault.fix };
}

/**
 * What `doctor` would say, of what this run uses. Who pays and what confines join the settings, so
 * that the approval covers them. Of other machines, nothing is known.
 */
export async function probeRun(
  plan: Plan,
  settings: Settings,
  checkout: string,
  once: Lookups,
): Promise<{ settings: Settings; findings: Finding[] }> {
  if (settings.temporal) return { settings, findings: [] };
  const kinds = kindsIn(plan.nodes, settings.worker).filter((kind) => BACKENDS[kind].program);
  const standsIn = settings.sandbox.level === "unavailable" && kinds.length > 0;
  const sandbox = standsIn ? await once(["sandbox"], probeSandbox) : undefined;
  const remedy = sandbox?.works === false ? sandbox.remedy : undefined;
  const commands = [...(settings.install ?? []), ...settings.setup];

  const [agents, standIns, tools] = await Promise.all([
    Promise.all(kinds.map((kind) => once(["agent", kind], () => probeAgent(kind, checkout)))),
    Promise.all(
      kinds.map(async (kind) =>
        standsIn ? once(["stand-in", kind], () => probeStandIn(kind, remedy)) : null,
      ),
    ),
    probeTools([...commands, ...plan.checks.map(({ command }) => command)]),
  ]);
  const logins = kinds.map((kind, index) => [kind, agents[index]?.login?.payer ?? "None found"]);
  const own = kinds.filter((_, index) => standIns[index]?.state === "ok");
  const probes = [...agents.flatMap((agent) => agent.probes), ...standIns, ...tools];
  return {
    settings: {
      ...settings,
      ...(kinds.length > 0 && { logins: Object.fromEntries(logins) }),
      ...(standsIn && { sandbox: { ...settings.sandbox, own } }),
    },
    findings: probes.flatMap((probe) => (probe && probe.state !== "ok" ? asFinding(probe) : [])),
  };
}

function asFinding({ detail, fix }: Probe): Finding {
  const remedy = fix ? `To fix it, run: ${fix}` : "Put that right before you approve.";
  return { code: "NOT-READY", severity: "warning", message: detail, remedy };
}
