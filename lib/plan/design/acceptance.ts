import type { Command, PlanNode } from "../plan";

/** Only a smoke test has `steps` for its work; on any other node they test the work. */
export function acceptanceOf({ role, steps = [], acceptance = [] }: PlanNode): Command[] {
  return role === "smoke" ? acceptance : [...steps, ...acceptance];
}
