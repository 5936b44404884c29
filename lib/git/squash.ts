import { existsSync } from "node:fs";
import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { runAsUser } from "./as-user";
import { git, GitError } from "./git";
import type { Landing } from "./land";
import type { Repo } from "./repository";
import type { Worktree } from "./worktree";

/** Inside the user's git folder, so that their conditional includes apply to this commit too. */
function squashFolder(repo: Repo, run: string): string {
  return path.join(repo.gitDir, `wavegate-squash-${run}`);
}

export function removeSquashFolder(repo: Repo, run: string): Promise<void> {
  return rm(squashFolder(repo, run), { recursive: true, force: true });
}

/** Makes one ordinary commit, with the user's identity, hooks and signing, from `tree`'s files. */
export async function squash(
  { repo, from }: Landing,
  tree: Worktree,
  { run, message, signal }: { run: string; message: string; signal: AbortSignal },
): Promise<string> {
  const hooks = await git(["rev-parse", "--path-format=absolute", "--git-path", "hooks"], {
    cwd: repo.dir,
    hooks: true,
  });
  const gitDir = squashFolder(repo, run);
  const options = { cwd: tree.dir, env: { GIT_DIR: gitDir, GIT_WORK_TREE: tree.dir } };
  try {
    await mkdir(gitDir, { recursive: true });
    await writeFile(path.join(gitDir, "commondir"), "..\n");
    await writeFile(path.join(gitDir, "HEAD"), `${from}\n`);
    if (existsSync(path.join(repo.gitDir, "reftable"))) {
      await mkdir(path.join(gitDir, "reftable"));
      await git(["update-ref", "--no-deref", "HEAD", from], options);
    }
    await copyFile(path.join(tree.auditDir, "index"), path.join(gitDir, "index"));
    const config = [
      `core.hooksPath=${hooks}`,
      "core.sparseCheckout=false",
      "maintenance.auto=false",
    ];
    const { exit, said } = await runAsUser(
      ["git", ...config.flatMap((setting) => ["-c", setting]), "commit", "--quiet", "--file=-"],
      { ...options, input: message, signal },
    );
    if (exit !== 0) {
      throw new GitError(
        `Git or one of your hooks refused the squash commit. Nothing was changed.\n${said}`.trim(),
      );
    }
    return await git(["rev-parse", "HEAD"], options);
  } finally {
    await removeSquashFolder(repo, run);
  }
}
