import type { PlanNode } from "../plan/plan";
import { nodeCeilingReached, runCeiling } from "./ceilings";
import { nextRewrite } from "./design/authoring";
import { reasonToSkip } from "./design/results";
import { neededSubtasks, waitsForSubtask, wasCutShort } from "./design/schedule-rules";
import { needsWorker } from "./node-progress";
import { hasSharedFailure, hasSucceeded, isFinished, isWorking, type NodeRun } from "./node-run";
import { nextReset, waitsForLimit } from "./policies/usage-limit";
import { reactionTo } from "./reactions";
import { currentStage, nodeRun, type Run } from "./run";
import { act, blocked, overBudget, type Schedule } from "./schedule";
import { authoringStage, type Stage } from "./stages";

interface Member {
  node: PlanNode;
  record: NodeRun;
}

/** Those of a stage that have yet to finish. */
export function openMembers(run: Run, stage: Stage): Member[] {
  return [...stage.nodes, ...neededSubtasks(run, stage)]
    .map((node) => ({ node, record: nodeRun(run, node.id) }))
    .filter(({ record }) => !isFinished(record));
}

/** Steps that are still to be written or verified hold up everything else. */
export function isAuthoring(run: Run): boolean {
  return run.approved && openMembers(run, authoringStage(run.proposal.plan)).length > 0;
}

/** What happens next in a stage that has open members. */
export function scheduleNodes(run: Run, stage: Stage, live: number): Schedule {
  const members = openMembers(run, stage);
  const open = new Set(members.map(({ node }) => node.id));
  const due = members.filter(
    ({ node, record }) =>
      (record.state === "pending" || record.state === "interrupted") &&
      !node.deps.some((dep) => open.has(dep)),
  );
  for (const { node, record } of due) {
    const reason = !record.request && reasonToSkip(run, node);
    if (reason)
      return act({ kind: "record", event: { type: "node.skipped", node: node.id, reason } });
  }

  const ready = due.filter(
    ({ node }) => !wasCutShort(run, node) && !waitsForSubtask(run, node, open),
  );
  const orWait = (rest: Schedule): Schedule => (live > 0 ? act({ kind: "wait" }) : rest);
  const start = ({ node }: Member): Schedule =>
    act({ kind: "start", stage, node, slot: slotFor(run, stage, node) });

  const free = ready.find(({ node }) => !needsWorker(run, node));
  if (free) return start(free);

  const ceiling = runCeiling(run);
  const spentOut = ceiling && overBudget({ kind: "run-ceiling", ...ceiling });
  // Workers inside their own ceilings may finish, since ending them would mean paying twice.
  for (const member of members) {
    const { node, record } = member;
    if (record.state !== "over-budget" && !ready.includes(member)) continue;
    const own = nodeCeilingReached(run, record);
    if (own) return orWait(overBudget({ kind: "node-ceiling", node: node.id, ceiling: own }));
    if (record.state === "over-budget") {
      return orWait(spentOut ?? overBudget({ kind: "nothing-left", node: node.id }));
    }
  }

  const stuck = blocked({ kind: "nodes", nodes: [...open] });
  const workerOf = ({ node }: Member): string => node.worker ?? run.proposal.settings.worker.kind;
  const limited = members.filter(({ record }) => waitsForLimit(run, record));
  const failing = [...members.filter(({ record }) => hasSharedFailure(record)), ...limited].map(
    workerOf,
  );
  const unaffected = members.filter((member) => !failing.includes(workerOf(member)));

  for (const { node, record } of ceiling ? [] : unaffected) {
    const reaction = !nodeCeilingReached(run, record) && reactionTo(run.proposal.plan, record);
    if (reaction) {
      return act({ kind: "record", event: { type: "node.reacted", node: node.id, ...reaction } });
    }
  }
  const rewrite = failing.length === 0 && nextRewrite(run);
  if (rewrite) return act({ kind: "record", event: rewrite });

  const next = ready.find((member) => unaffected.includes(member));
  const reset = limited.length > 0 && nextReset(run);
  if (spentOut && (next || reset)) return orWait(spentOut);
  if (!next) return reset ? act({ kind: "wait-for-limit", ...reset }) : orWait(stuck);
  const workers = [...run.nodes.values()].filter(isWorking).length;
  return workers >= run.proposal.budget.maxWorkers ? act({ kind: "wait" }) : start(next);
}

/**
 * Worktrees are reused from stage to stage. Within one, each node keeps its own until there are as
 * many as workers at once. Then a node that has succeeded gives way, since its work is under a ref.
 */
function slotFor(run: Run, stage: Stage, node: PlanNode): number {
  const heldBy = ({ id }: PlanNode): number | undefined => {
    const record = nodeRun(run, id);
    return record.holdsWorktree ? record.attempts.at(-1)?.slot : undefined;
  };
  // A step can be authored again in the middle of a wave.
  const neighbours = [...(currentStage(run) ?? stage).nodes, ...stage.subtasks];
  const taken = new Set(neighbours.filter((other) => other !== node).map(heldBy));
  taken.delete(undefined);
  const finished = neighbours.filter(({ id }) => hasSucceeded(nodeRun(run, id))).map(heldBy);
  const spare = taken.size >= run.proposal.budget.maxWorkers && finished.find(Boolean);
  if (spare && !heldBy(node)) return spare;
  let slot = heldBy(node) ?? 1;
  while (taken.has(slot)) slot += 1;
  return slot;
}
