import { summarise } from "../formats/summarise";
import { readPlanFile } from "./plan-file";

export type Validation = ReturnType<typeof summarise>;

export function validatePlans(files: string[]): Validation[] {
  return files.map((file) => summarise(file, readPlanFile(file).reading));
}
