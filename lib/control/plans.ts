import { realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { phaseFolder } from "../draft/plan-file";
import { folderAt, requireRepository } from "../draft/repos";
import { findRepository } from "../git/repository";
import { UserError } from "../plan/user-error";
import { forgetRepository, openedRepositories, rememberRepository } from "../store/repositories";
import { droppedFolder, PLAN_ENDING } from "./dropped";

function isInside(folder: string, file: string): boolean {
  return file.startsWith(folder + path.sep);
}

/** Makes the dashboard serve the repository around `cwd`, and returns its root. */
export async function openRepository(cwd: string): Promise<string> {
  const { dir } = await requireRepository(cwd);
  await rememberRepository(dir);
  return dir;
}

/** The same, for a folder that was typed into a page. */
export async function openFolder(typed: string): Promise<string> {
  const dir = folderAt(typed.trim(), homedir());
  const isFolder = typed.trim() !== "" && (await stat(dir).catch(() => null))?.isDirectory();
  if (!isFolder) throw new UserError(`There is no folder at ${typed.trim() ? dir : "that path"}.`);
  if (!(await findRepository(dir))) throw new UserError(`${dir} is not in a git repository.`);
  return openRepository(dir);
}

/** Those that are still there; the one that was opened last comes first. */
export async function listRepositories(): Promise<string[]> {
  const dirs = await openedRepositories();
  const present = await Promise.all(
    dirs.map((dir) => stat(path.join(dir, ".git")).catch(() => null)),
  );
  return dirs.filter((_, index) => present[index]);
}

export async function admitRepository(repoDir: string): Promise<void> {
  if ((await openedRepositories()).includes(repoDir)) return;
  throw new UserError("That repository is not open. Open it from the home page.");
}

export async function closeRepository(repoDir: string): Promise<void> {
  await admitRepository(repoDir);
  await forgetRepository(repoDir);
}

/** The real path of a plan that a page asks for. A page reads no other file. */
export async function admitPlanPath(repoDir: string, file: string): Promise<string> {
  await admitRepository(repoDir);
  const real = await realpath(path.resolve(repoDir, file)).catch(() => "");
  const dropped = await droppedFolder();
  if (isInside(repoDir, real) || isInside(dropped, real)) {
    const phase = phaseFolder(real);
    if (phase && phase !== repoDir) return phase;
    if (isInside(dropped, real) || PLAN_ENDING.test(real)) return real;
  }
  // Said only of paths in the repository, so that a page cannot probe for other files.
  if (!real && isInside(repoDir, path.resolve(repoDir, file))) {
    throw new UserError(`${file} is no longer in ${repoDir}. It may have been renamed or deleted.`);
  }
  throw new UserError(`${file} is not a plan file in ${repoDir}.`);
}
