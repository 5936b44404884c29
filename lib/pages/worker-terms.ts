import { runModelFor } from "../plan/agents";
import type { WorkerKind } from "../plan/worker-choice";
import type { Settings } from "../settings/settings";
import { BACKENDS } from "../workers/backends";

/** Who pays for one kind of worker, what it is given, and what confines it without our sandbox. */
export function workerTerms(settings: Settings, kind: WorkerKind): [label: string, text: string][] {
  const terms: [string, string | undefined][] = [
    ["Model", [runModelFor(kind, settings), settings.effort].filter(Boolean).join(", ")],
    ["Login", settings.logins?.[kind]],
    ["MCP servers", BACKENDS[kind].describeMcp?.(settings.mcp, settings.worker.command)],
    ["Confined by", describeStandIn(settings, kind)],
  ];
  return terms.filter((term): term is [string, string] => Boolean(term[1]));
}

function describeStandIn({ sandbox }: Settings, kind: WorkerKind): string | undefined {
  if (sandbox.level !== "unavailable") return undefined;
  if (BACKENDS[kind].program && !sandbox.own) return "Its own sandbox, where that works";
  return sandbox.own?.includes(kind)
    ? "Its own sandbox. Set-up and checks run outside it."
    : "Nothing. It can write whatever you can.";
}
