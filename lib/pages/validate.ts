import { readPlanFile } from "../draft/plan-file";
import { summarise } from "../formats/summarise";

export type Validation = ReturnType<typeof summarise>;

export function validatePlans(files: string[]): Validation[] {
  return files.map((file) => summarise(file, readPlanFile(file).reading));
}
