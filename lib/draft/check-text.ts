import type { Reading } from "../formats/read-plan";
import { listFiles, type Repo } from "../git/repository";
import { likelyStrays } from "../plan/likely-strays";
import { CURRENT_REPO } from "../plan/plan";
import type { Options } from "../settings/settings";
import { ceilingsIn } from "./budget";
import { readSource, type PlanSource } from "./plan-file";
import { currentRepoName } from "./repos";

/** Reads a text that is not saved yet, and holds it against the files that it would start from. */
export async function checkText(
  source: PlanSource,
  repo: Repo & { base: string | undefined },
  options: Options,
): Promise<Reading> {
  const currentRepo = currentRepoName(repo, options);
  const reading = readSource(source, {
    budget: ceilingsIn(options),
    currentRepo,
    repoDir: repo.dir,
  });
  if (!reading.plan || !repo.base) return reading;
  const files = { [CURRENT_REPO]: new Set(await listFiles(repo, repo.base)) };
  return { ...reading, findings: [...reading.findings, ...likelyStrays(reading.plan, files)] };
}
