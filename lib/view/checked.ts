// How far what would land has been checked, in words that never claim more than the evidence.
import { stillToPass, type Standing } from "../run/evidence";
import { latestProposal, type Run } from "../run/run";
import { landingSubject } from "../run/subjects";
import { plural } from "./format";
import type { Mark } from "./states";

export const NOT_CHECKED: Mark = { label: "Not checked", tone: "warn", glyph: "unknown" };
export const NO_CHECKS = "Not checked. The plan has no checks, so nothing has verified this work.";

export function hasNoChecks(run: Run): boolean {
  return latestProposal(run).plan.checks.length === 0;
}

/** Of the commits that landed, where those were checked under that name, and else of the result. */
export function standingOfResult(run: Run): Standing {
  const landed = run.landed && stillToPass(run, landingSubject(run, run.landed));
  return landed?.missing.length === 0 ? landed : stillToPass(run, landingSubject(run));
}

/** `null` when the result has passed everything. */
export function describeUnchecked(run: Run): string | null {
  const { missing, failed } = standingOfResult(run);
  if (run.landed) return hasNoChecks(run) || missing.length > 0 ? "It was not checked." : null;
  if (failed.length > 0)
    return `It fails ${plural(failed.length, "check")}, and lands only once that passes.`;
  if (missing.length > 0) return "It is not checked yet, so landing runs the checks first.";
  return hasNoChecks(run) ? "It is not checked, since the plan has no checks." : null;
}
