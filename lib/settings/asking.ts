import type { PlanNode } from "../plan/plan";
import type { Settings } from "./settings";
import { canTravel } from "./temporal";

export function isRemote({ temporal }: Pick<Settings, "temporal">, node: PlanNode): boolean {
  return Boolean(temporal) && canTravel(node);
}

/** How long a node's worker waits for an answer. Nothing carries one to another machine. */
export function askMinutesFor(
  settings: Pick<Settings, "askMinutes" | "temporal">,
  node: PlanNode,
): number {
  return isRemote(settings, node) ? 0 : (settings.askMinutes ?? 0);
}
