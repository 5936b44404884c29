import { failedRequired } from "../plan/work";
import { verdictOf } from "./blame/verdict";
import { repairNote } from "./policies/repairs";
import { currentStage, stageRun, type Run } from "./run";

/** What `node` is told of the checks that the merged wave fails. `null` if it fails none. */
export function failureNote(run: Run, node: string): string | null {
  const stage = currentStage(run);
  const { results, blame } = (stage && stageRun(run, stage).merge) ?? {};
  const failed = failedRequired(results ?? []);
  const blamed = blame?.nodes.includes(node) && failed.find(({ id }) => id === blame.check);
  if (!blame || !blamed) return failed.map((result) => repairNote(result)).join("\n\n") || null;
  const partners = verdictOf(blame) === "together" ? blame.nodes.filter((id) => id !== node) : [];
  return repairNote(blamed, partners);
}
