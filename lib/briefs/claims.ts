import type { PlanNode } from "../plan/plan";
import { takesFiles } from "../run/policies/claims";
import type { Settings } from "../settings/settings";

const MAY_TAKE = {
  tests: "the tests, snapshots and lockfiles of your files",
  free: "any other file that your task needs",
};

/** What a worker is told in place of "change only your files", where a policy lets it take more. */
export function claimRules(settings: Settings, node: PlanNode): string | undefined {
  const { claim, protect = [], temporal } = settings;
  // A remote guard cannot ask the run, and would refuse what these rules invite.
  if (!claim || claim === "off" || temporal || !takesFiles(node)) return undefined;
  const kept = ["the plan", "CI workflows", "git hooks", "agents' settings", ...protect].join(", ");
  return [
    `Other workers are changing other files at the same time. Besides the files listed as yours, you may change ${MAY_TAKE[claim]}, unless another worker has it or it is protected (${kept}).`,
    "Use your editing tool for such a file, so that you are told at once if it is taken. A file that two workers change blocks the wave. Never weaken a test or a check to make it pass.",
    'If you cannot have a file, leave it alone and say so, under "out_of_scope_deps" if you hand in a report. You need not commit.',
  ].join(" ");
}
