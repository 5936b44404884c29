import { CURRENT_REPO, type Plan, type PlanNode } from "../plan";
import { agentsByWave } from "../waves";
import { stepOf, type Step } from "./authored-step";

/**
 * Work that serves one node of the plan, and is not drawn. It is scheduled, budgeted and
 * checkpointed like a node, but nothing that it changes is merged under its own name.
 */
export type Subtask = PlanNode & {
  serves: string;
  duty: "candidate" | "author" | "verification";
  /** What an author writes, and a verification tries. */
  step?: Step;
};

export function isSubtask(node: PlanNode): node is Subtask {
  return "serves" in node;
}

export function dutyOf(node: PlanNode): Subtask["duty"] | undefined {
  return isSubtask(node) ? node.duty : undefined;
}

/** The node of the plan for which the work is done. */
export function servedId(node: PlanNode): string {
  return isSubtask(node) ? node.serves : node.id;
}

// A design's own ids cannot hold a colon.
export const authorId = (step: string): string => `${step}:author`;
export const verificationId = (step: string): string => `${step}:verify`;

/** A swarm's candidates do its task. The swarm's own attempts are its referee's. */
export function candidatesOf(node: PlanNode): Subtask[] {
  if (!node.swarm) return [];
  const { swarm, when, ...row } = node;
  return Array.from({ length: swarm.size }, (_, index) => ({
    ...row,
    id: `${row.id}:${index + 1}`,
    declared: false,
    serves: row.id,
    duty: "candidate",
  }));
}

export function authoringOf(node: PlanNode): Subtask[] {
  const step = stepOf(node);
  if (!step) return [];
  const { id, task, script, outputSchema, setup } = node;
  const shared = { declared: false, wave: null, task, outputSchema, serves: id, step };
  return [
    {
      ...shared,
      id: authorId(id),
      duty: "author",
      kind: "agent",
      role: "author",
      deps: [],
      owns: [{ repo: CURRENT_REPO, path: step.path, syntax: "path" }],
      where: "worktree",
      model: step.model,
    },
    {
      ...shared,
      id: verificationId(id),
      duty: "verification",
      kind: "script",
      role: "runner",
      deps: [authorId(id)],
      owns: [],
      where: "primary",
      script,
      setup,
    },
  ];
}

export function subtasksOf(node: PlanNode): Subtask[] {
  return [...candidatesOf(node), ...authoringOf(node)];
}

/** Scripts and smoke tests are commands, which Wavegate runs without a model. */
export function usesWorker({ kind, role }: PlanNode): boolean {
  return kind === "agent" && role !== "smoke";
}

/** The most workers that the plan can keep busy at once. */
export function widthOf({ nodes }: Pick<Plan, "nodes">): number {
  const waves = [...agentsByWave(nodes).values()].map((agents) =>
    agents.reduce((sum, { declared, swarm }) => sum + (declared ? (swarm?.size ?? 1) : 0), 0),
  );
  return Math.max(1, nodes.filter(stepOf).length, ...waves);
}
