import type { PlanNode } from "../../plan/plan";
import { nodeCeilingReached, runCeiling } from "../ceilings";
import { stillToPass } from "../evidence";
import { nodeRun, type Run } from "../run";
import { act, blocked, overBudget, type Schedule } from "../schedule";
import type { Stage } from "../stages";
import { candidateSubject, conflicted, isOpen, type Addition } from "./addition";

/** What happens next for an edit or an update; `null` if none is under way. */
export function scheduleAdditions(run: Run, live: number): Schedule | null {
  const stuck = conflicted(run);
  if (stuck) return scheduleConflict(run, stuck, live);
  const addition = run.additions.all.find(({ state }) => state === "due");
  if (addition) return act({ kind: "add", addition });

  const { candidate, haltAfter } = run.additions;
  if (!candidate) {
    return haltAfter && act({ kind: "record", event: { type: "run.halted", ...haltAfter } });
  }
  const { missing, failed } = stillToPass(run, candidateSubject(run));
  if (!candidate.trees || missing.length > 0) return act({ kind: "check-additions" });
  return blocked({ kind: "addition-checks", failed });
}

/** The result branch stays where a person has put it until their commits are checked or dropped. */
export function holdsBranch(run: Run): boolean {
  return run.additions.all.some((one) => one.onBranch && isOpen(one));
}

function scheduleConflict(run: Run, addition: Addition, live: number): Schedule {
  const ceiling = runCeiling(run);
  if (live > 0) return act({ kind: ceiling?.passed ? "abort" : "wait" });
  const node = addition.resolver && resolverNode(run, addition.resolver);
  if (!node) return blocked({ kind: "addition-conflict", addition });

  const record = nodeRun(run, node.id);
  const own = nodeCeilingReached(run, record);
  if (own) return overBudget({ kind: "node-ceiling", node: node.id, ceiling: own });
  if (ceiling) return overBudget({ kind: "run-ceiling", ...ceiling });
  if (record.state === "over-budget") return overBudget({ kind: "nothing-left", node: node.id });

  const held = [...run.nodes.values()].filter(({ holdsWorktree }) => holdsWorktree);
  const slot = 1 + Math.max(0, ...held.map(({ attempts }) => attempts.at(-1)?.slot ?? 0));
  return act({ kind: "start", stage: RESOLVING, node, slot });
}

/** Outside the order of the stages, and never merged as one. */
export const RESOLVING: Stage = {
  key: "resolving",
  wave: null,
  nodes: [],
  subtasks: [],
  merges: false,
  checked: false,
  mergeNode: null,
  gates: [],
};

/** It is in no plan, but is dispatched, metered and recovered like any node. */
export function resolverNode({ additions }: Run, id: string): PlanNode | undefined {
  if (!additions.resolvers.includes(id)) return undefined;
  const paths = additions.all.find(({ resolver }) => resolver === id)?.conflict?.paths ?? [];
  return {
    id,
    kind: "agent",
    role: "builder",
    declared: false,
    wave: null,
    deps: [],
    task: "Resolve the conflicts.",
    owns: paths.map((file) => ({ ...file, syntax: "path" })),
    where: "worktree",
  };
}

/** An update that merged cleanly never needed the one that it named. */
export function startedResolvers(run: Run): PlanNode[] {
  return run.additions.resolvers.flatMap(
    (id) => (run.nodes.has(id) && resolverNode(run, id)) || [],
  );
}
