import path from "node:path";
import type { Reading } from "../formats/read-plan";
import { listFiles, type Repo } from "../git/repository";
import type { Budget } from "../plan/budget";
import { foresee } from "../plan/foresee";
import { CURRENT_REPO } from "../plan/plan";
import { readSource, type PlanSource } from "./plan-file";

/** Reads a text that is not saved yet, and holds it against the files that it would start from. */
export async function checkText(
  source: PlanSource,
  repo: Repo & { base: string | undefined },
  budget: Partial<Budget>,
): Promise<Reading> {
  const reading = readSource(source, { budget, currentRepo: path.basename(repo.dir) });
  if (!reading.plan || !repo.base) return reading;
  const files = { [CURRENT_REPO]: new Set(await listFiles(repo, repo.base)) };
  return { ...reading, findings: [...reading.findings, ...foresee(reading.plan, files)] };
}
