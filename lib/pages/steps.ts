import { StepFiles } from "../attempt/step-files";
import { stepsOf } from "../plan/design/authored-step";
import type { Plan } from "../plan/plan";
import { clip } from "../process/lines";
import { stateHome } from "../store/paths";
import type { StepView } from "../view/step-view";

const MAX_SOURCE = 100_000;

/** A plan's authored steps, as the checkout in `dir` holds them. */
export function stepViews(dir: string, plan: Plan): StepView[] {
  const stepFiles = new StepFiles(dir, stateHome());
  return stepsOf(plan).map((step) => {
    const { bytes, ...known } = stepFiles.inspect(step);
    const source = bytes && clip(bytes.toString(), MAX_SOURCE);
    return { node: step.node, path: step.path, ...known, source };
  });
}
