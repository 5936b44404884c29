import { createHash } from "node:crypto";
import { mkdir, readlink, symlink } from "node:fs/promises";
import path from "node:path";
import { readRef } from "../git/refs";
import type { Repo } from "../git/repository";
import { stateHome } from "./paths";
import { listRuns } from "./run-list";
import { readRun } from "./run-log";

/**
 * Gives `run` the branch name that its plan asks for, unless that exists or another run may yet make
 * it. A result branch is made only after approval, so git alone cannot say.
 */
export async function reserveBranch(repo: Repo, branch: string, run: string): Promise<boolean> {
  if (await readRef(repo, `refs/heads/${branch}`)) return false;
  const { runs } = await listRuns();
  const over = runs.filter(({ state }) => state === "rejected" || state === "landed");
  for (const { id } of runs.filter((other) => other.id !== run && !over.includes(other))) {
    const repos = (await readRun(id))?.proposal.repos ?? [];
    if (repos.some((own) => own.gitDir === repo.gitDir && own.branch === branch)) return false;
  }

  // Two runs may be created at once. Making a link either succeeds or tells who was first.
  const folder = path.join(stateHome(), "branch-names");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  for (let holder = ""; ;) {
    const key = createHash("sha256").update([repo.gitDir, branch, holder].join("\0")).digest("hex");
    await symlink(run, path.join(folder, key)).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EEXIST") throw error;
    });
    holder = await readlink(path.join(folder, key));
    if (!over.some(({ id }) => id === holder)) return holder === run;
  }
}
