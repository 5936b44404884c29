import type { Plan } from "../plan/plan";
import { agentsByWave } from "../plan/waves";
import { plural } from "./format";
import { pathLabel } from "./node-names";
import type { Terms } from "./review";

const WAVES_LISTED = 12;

/** How many workers each wave has, and how much they own. */
export function shapeOf({ nodes }: Plan): string {
  const widths = [...agentsByWave(nodes)]
    .filter(([wave]) => wave > 0)
    .map(([, agents]) => agents.length);
  const paths = new Set(nodes.flatMap(({ owns }) => owns.map(pathLabel))).size;
  const listed = widths.length > 1 && widths.length <= WAVES_LISTED;
  return plural(paths, "path") + (listed ? `; waves of ${widths.join(", ")}` : "");
}

export function checksOf({ checks }: Plan): string {
  return checks.length === 0 ? "None" : `${plural(checks.length, "command")} after each wave`;
}

/** What a reviewer should not miss: the ceilings that this back end may not hold to. */
export function looseCeilings({ workers }: Terms): string[] {
  const loose = new Map<string, Set<string>>();
  for (const { name, caveat } of workers.flatMap(({ ceilings }) => ceilings)) {
    if (caveat) loose.set(caveat, new Set(loose.get(caveat)).add(name.toLowerCase()));
  }
  return [...loose].map(([caveat, names]) => `${caveat}: ${[...names].join(", ")}`);
}
