import { nodeRun, type Run } from "../run";
import type { Addition } from "./record";

/** The files in which the work of `nodes` holds an addition, since their workers started from it. */
export function carriedPaths(
  run: Run,
  nodes: readonly { id: string }[],
  { change }: Addition,
  repo: string,
): string[] {
  const commit = change?.heads[repo];
  return nodes.flatMap(({ id }) => {
    const { state, work } = nodeRun(run, id);
    const own = work.find((one) => one.repo === repo);
    if (!commit || !own?.carries || state === "skipped") return [];
    // A change that was dropped since has taken that part of the addition with it.
    const changed = new Set(own.changes.map(({ path }) => path));
    return own.carries[commit]?.filter((path) => changed.has(path)) ?? [];
  });
}

/** The nodes whose work holds some of an addition. */
export function carriersOf(run: Run, addition: Addition): string[] {
  const { plan, repos } = run.proposal;
  return plan.nodes
    .filter((node) =>
      repos.some(({ name }) => carriedPaths(run, [node], addition, name).length > 0),
    )
    .map(({ id }) => id);
}
