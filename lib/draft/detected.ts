// Until a repository has a config, a plan's review fills in what the manifests suggest. From then
// on it is part of that plan's draft. Before, it is only advice, since nobody has seen it.
import { existsSync } from "node:fs";
import path from "node:path";
import { emptyPlan } from "../formats/reading";
import { listFiles, type Repo } from "../git/repository";
import { isExplained } from "../plan/user-error";
import type { Options } from "../settings/settings";
import { CONFIG_FILE } from "./config";
import { projectCommands } from "./projects/commands";
import { resolveRepos } from "./repos";

export function fillsInDetected(repoDir: string): boolean {
  return !existsSync(path.join(repoDir, CONFIG_FILE));
}

/** Never the files to copy: those may hold secrets, so the person hands them over. */
export async function detectedSettings(repo: Repo, base?: string): Promise<Options> {
  if (!fillsInDetected(repo.dir)) return {};
  try {
    const [at] = await resolveRepos(repo, emptyPlan("impl"), { base });
    const { install, check } = await projectCommands(at, new Set(await listFiles(at, at.base)));
    return { ...(install.length > 0 && { install }), ...(check.length > 0 && { check }) };
  } catch (error) {
    // Without a base there are no manifests, and the draft says what is wrong.
    if (isExplained(error)) return {};
    throw error;
  }
}
