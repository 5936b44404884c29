import { sha256 } from "../attempt/step-files";
import { runbookOf } from "../plan/design/runbook";
import type { Plan } from "../plan/plan";
import { withoutLines } from "../plan/without-lines";
import { canonicalJson } from "../text/canonical-json";

const HASH_LENGTH = 16;

/** Only a design that can run has one. How its file is laid out makes no difference. */
export function runbookFor(plan: Plan): string | undefined {
  if (plan.format !== "design" || plan.viewOnly) return undefined;
  return runbookOf(plan, sha256(canonicalJson(withoutLines(plan))).slice(0, HASH_LENGTH));
}
