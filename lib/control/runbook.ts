import { sha256 } from "../attempt/step-shelf";
import { canonicalJson } from "../plan/canonical-json";
import type { Plan } from "../plan/plan";
import { runbookOf } from "../plan/runbook";

const HASH_LENGTH = 16;

/** Only a design that can run has one. How its file is laid out makes no difference. */
export function runbookFor(plan: Plan): string | undefined {
  if (plan.format !== "design" || plan.viewOnly) return undefined;
  return runbookOf(plan, sha256(canonicalJson(plan, ["line"])).slice(0, HASH_LENGTH));
}
