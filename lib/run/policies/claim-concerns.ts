import { acceptanceOf } from "../../plan/design/acceptance";
import { includesPath, type RepoPath } from "../../plan/outcome";
import { judgingRole } from "../../plan/own-companions";
import type { PlanNode } from "../../plan/plan";
import { nodeRun, type Run } from "../run";
import { companionTest } from "./claims";

/** Why a claim may have weakened what judges the worker. */
export type Concern = "repair" | "manifest" | "check" | "test";

/** A node's claims, each with the reason why it is a surprise, if it is one. */
export function claimsOf(run: Run, node: PlanNode): (RepoPath & { concern?: Concern })[] {
  const { claimed, work } = nodeRun(run, node.id);
  if (claimed.length === 0) return [];
  const { plan, settings } = run.proposal;
  const commands = [
    ...[...plan.checks, ...plan.nodes.flatMap(acceptanceOf)].map(({ command }) => command),
    ...[settings.fix ?? [], settings.install ?? [], settings.setup].flat(),
  ];
  const existed = work.flatMap(({ repo, changes }) =>
    changes.flatMap(({ path, status }) => (status === "A" ? [] : { repo, path })),
  );
  const isCompanion = companionTest(run, node, claimed);

  return claimed.map(({ inRepair, ...file }) => {
    const role = inRepair ? "repair" : judgingRole(file.path, commands);
    const isHarmless = role === "test" && (isCompanion(file) || !includesPath(existed, file));
    return { ...file, concern: isHarmless ? undefined : role };
  });
}
