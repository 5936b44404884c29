import { StepFiles } from "../attempt/step-files";
import { stepsOf } from "../plan/design/authored-step";
import type { Run } from "../run/run";
import { stateHome } from "../store/paths";

/** The authored steps of which a person has written a version that is not verified. */
export function editedSteps({ proposal: { plan, repos } }: Run): string[] {
  const stepFiles = new StepFiles(repos[0].dir, stateHome());
  return stepsOf(plan).flatMap((step) => {
    const { status, byPerson } = stepFiles.inspect(step);
    return byPerson && status !== "verified" ? step.node : [];
  });
}
