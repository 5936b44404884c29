import { readFile } from "node:fs/promises";
import { addOwnedFiles } from "../formats/add-owned-file";
import type { RepoPath } from "../plan/outcome";
import { latestProposal } from "../run/run";
import { loadRun } from "../store/runs";
import { decideRun } from "./decide";
import { replacePlanText } from "./edit-save";
import { admitPlanPath } from "./plans";
import type { PlanAddress } from "./review";

/** A file that a finding advises giving to a node. */
export interface Addition {
  node: string;
  file: RepoPath;
}

/** Gives nodes more files, in the plan's own text. */
export async function addFilesToPlan(
  { repoDir, file }: PlanAddress,
  additions: Addition[],
): Promise<void> {
  const real = await admitPlanPath(repoDir, file);
  const text = await readFile(real, "utf8");
  await replacePlanText(repoDir, { file: real, text }, addOwnedFiles(text, additions), "dashboard");
}

/** Amends the run's own copy of the plan. The file in the checkout stays as it is. */
export async function addFilesToRun(
  id: string,
  additions: Addition[],
  revision: number,
): Promise<void> {
  const text = addOwnedFiles(latestProposal(await loadRun(id)).source.text, additions);
  await decideRun(id, { kind: "amend", text, flags: {} }, { by: "dashboard", revision });
}
