import type { Plan, PlanNode } from "./plan";
import { mayWrite } from "./scope";

export type Wire = Plan["wiring"][number];
type Wired = Pick<Plan, "wiring" | "nodes">;

const COMMENT = /^\s*(\/\/|#|\*\s|\/\*|--\s)/;
const IMPORT = /^\s*(import|from|use)\b/;

export function describeWire({ symbol, calledFrom }: Wire): string {
  return `${calledFrom} must use ${symbol}`;
}

export function callersOf({ repo, calledFrom }: Wire, nodes: readonly PlanNode[]): PlanNode[] {
  return nodes.filter(({ owns }) => mayWrite(owns, [], repo, calledFrom));
}

/** The wave that the plan names or, if it names none, the last to write either end of the wire. */
function dueWave(wire: Wire, nodes: readonly PlanNode[]): number {
  const declared = nodes.filter((node) => node.declared);
  const lastOf = (some: PlanNode[]): number => Math.max(0, ...some.map(({ wave }) => wave ?? 0));
  const stated = wire.wave ?? declared.find(({ id }) => id === wire.node)?.wave;
  const callers = callersOf(wire, declared);
  const definers = declared.filter(({ owns }) => mayWrite(owns, [], wire.repo, wire.definedIn));
  // A caller that only a later wave may write cannot be held against an earlier one.
  const firstCaller = callers.find(({ wave }) => (wave ?? 0) >= (stated ?? 0))?.wave ?? 0;
  const due = stated ? Math.max(stated, firstCaller) : lastOf([...callers, ...definers]);
  return Math.min(due || Infinity, lastOf(declared));
}

/** The wires that must be in place once `wave` has merged. */
export function wiresDue({ wiring, nodes }: Wired, wave: number): Wire[] {
  return wiring.filter((wire) => dueWave(wire, nodes) <= wave);
}

/** By text, so that it holds for any language: a mention outside comments and imports. */
export function isWired({ symbol, definedIn, calledFrom }: Wire, caller: string): boolean {
  const name =
    symbol
      .replace(/\(.*\)$/, "")
      .split(/\.|::/)
      .at(-1) ?? symbol;
  const word = new RegExp(`(?<![\\w$])${name.replace(/[^\w]/g, "\\$&")}(?![\\w$])`, "g");
  const code = caller
    .replace(/^import\s*[{(][^})]*[})]|^\s*\/\*[^]*?\*\//gm, "")
    .split("\n")
    .filter((line) => !COMMENT.test(line) && !IMPORT.test(line))
    .map((line) => line.replace(/\s(\/\/|#)\s.*/, ""));
  return (code.join("\n").match(word)?.length ?? 0) > (definedIn === calledFrom ? 1 : 0);
}

export function isIntegrationAgent({ declared, role }: PlanNode): boolean {
  return !declared && role === "integrator";
}

/** Ends each wave that has wires due with an agent that may close them, in the connectors only. */
export function withIntegrationAgents(
  agents: PlanNode[],
  { wiring, connectors }: Pick<Plan, "wiring" | "connectors">,
): PlanNode[] {
  const reachable = wiring.filter((wire) => mayWrite(connectors, [], wire.repo, wire.calledFrom));
  const waves = new Set(reachable.map((wire) => dueWave(wire, agents)));
  const owns = connectors.map(({ reason, ...scope }) => scope);
  const added = [...waves].map((wave): PlanNode => {
    const wires = wiresDue({ wiring: reachable, nodes: agents }, wave);
    const task = [
      "Connect what this wave built. It runs only if one of these uses is missing:",
      wires.map((wire) => `- ${describeWire(wire)}, from ${wire.definedIn}.`).join("\n"),
      "Add no feature of your own. The connector files are there for these reasons:",
      connectors.map(({ path, reason }) => `- ${path}: ${reason || "none given"}`).join("\n"),
    ].join("\n\n");
    const deps = agents.filter((agent) => agent.wave === wave).map(({ id }) => id);
    const common = {
      kind: "agent",
      declared: false,
      role: "integrator",
      where: "worktree",
    } as const;
    return { id: `@integrate-${wave}`, ...common, wave, deps, task, owns };
  });
  const confined = (agent: PlanNode): PlanNode =>
    agent.role === "integrator" && agent.owns.length === 0 ? { ...agent, owns } : agent;
  return [...agents.map(confined), ...added];
}
