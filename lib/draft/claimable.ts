import type { Finding } from "../plan/finding";
import { takesFiles } from "../run/policies/claims";
import { isProtected } from "../run/policies/protected";
import type { Proposal } from "../run/proposal";
import { policiesOf } from "../settings/policies";
import type { Options } from "../settings/settings";

/**
 * A foreseen stray is a free test or lockfile of a worker's own file, so either claim policy covers
 * it. The warning stays where two would reach for it, and where the guard is on another machine.
 */
export function withoutClaimable(
  strays: Finding[],
  { plan, repos, source }: Pick<Proposal, "plan" | "repos" | "source">,
  options: Options,
): Finding[] {
  if (policiesOf(options).claim === "off" || options.temporal) return strays;
  const terms = { plan, repos, source, settings: options };
  const nodes = new Map(plan.nodes.map((node) => [node.id, node]));
  const placeOf = ({ node = "", fix }: Finding): string =>
    JSON.stringify([nodes.get(node)?.wave, fix?.repo, fix?.path]);
  const reaching = new Map<string, Set<string | undefined>>();
  for (const stray of strays) {
    reaching.set(placeOf(stray), (reaching.get(placeOf(stray)) ?? new Set()).add(stray.node));
  }
  return strays.filter((stray) => {
    const node = nodes.get(stray.node ?? "");
    if (!node || !stray.fix || !takesFiles(node)) return true;
    return isProtected(terms, node, stray.fix) || reaching.get(placeOf(stray))?.size !== 1;
  });
}
