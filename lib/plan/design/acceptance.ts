import type { Command, PlanNode } from "../plan";

/** Only a smoke test has `steps` for its work; on any other node they test the work. */
export function acceptanceOf({ role, steps = [], acceptance = [] }: PlanNode): Command[] {
  return role === "smoke" ? acceptance : [...steps, ...acceptance];
}

/** Every command that a run executes for the node. Wavegate answers a built-in script itself. */
export function executedBy(node: PlanNode): Command[] {
  const { script, setup = [], steps = [], acceptance = [] } = node;
  return [...(script && !script.builtIn ? [script] : []), ...setup, ...steps, ...acceptance];
}
