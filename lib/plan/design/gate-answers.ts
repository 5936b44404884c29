import type { Plan, PlanNode } from "../plan";

/** The field of a human gate's result that holds what the person said. */
export const ANSWER = "answer";

export function isOwnGate({ kind, declared }: PlanNode): boolean {
  return kind === "human-gate" && declared;
}

/** A value that a condition looks for, as a person would type it. */
export function asTyped(value: unknown): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The nodes whose condition reads the gate's answer. */
export function decidedBy({ nodes }: Pick<Plan, "nodes">, gate: string): PlanNode[] {
  return nodes.filter(({ when }) => when?.node === gate && when.field === ANSWER);
}

/** Nobody who types "Yes" means something other than the `"yes"` that a condition looks for. */
export function answerValue(plan: Plan, gate: string, text: string | undefined): unknown {
  if (!text) return null;
  const sought = decidedBy(plan, gate).map(({ when }) => when?.equals);
  return (
    sought.find((value) => asTyped(value) === text) ??
    sought.find((value) => asTyped(value).toLowerCase() === text.toLowerCase()) ??
    text
  );
}
