import { open, realpath, stat } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { folderAt, requireRepository } from "../draft/repos";
import { gitFields } from "../git/git";
import { findRepository } from "../git/repository";
import { UserError } from "../plan/user-error";
import { openedRepositories, rememberRepository } from "../store/repositories";
import { droppedFolder, droppedPlans } from "./dropped";

const SNIFFED_BYTES = 256 * 1024;
const PLAN_KEYS =
  /(^|[{,\s])["']?(sprint_name|feature_slug|file_ownership)["']?\s*:|schemaVersion["']?\s*:\s*["']?design\/1/;

const sniffed = new Map<string, { stamp: string; isPlan: boolean }>();

export interface PlanListing {
  /** From the repository's root, or absolute for the copy of a dropped plan. */
  file: string;
  /** Changes whenever the file does. */
  stamp: string;
}

/** The plans among a repository's tracked and untracked files, and those dropped on it. Cheap enough to poll. */
export async function findPlans(repoDir: string): Promise<PlanListing[]> {
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard", "--deduplicate"];
  const names = await gitFields([...args, "--", "*.json", "*.yaml", "*.yml"], {
    cwd: repoDir,
    env: { GIT_LITERAL_PATHSPECS: "0" },
  });
  const plans: PlanListing[] = await droppedPlans(repoDir);
  for (const file of names.filter((name) => !name.endsWith(".schema.json")).sort()) {
    const full = path.join(repoDir, file);
    const stats = await stat(full).catch(() => null);
    if (!stats?.isFile() || !isInside(repoDir, await realpath(full))) continue;
    const stamp = `${stats.size}:${stats.mtimeMs}`;
    if (sniffed.get(full)?.stamp !== stamp)
      sniffed.set(full, { stamp, isPlan: await looksLikePlan(full) });
    if (sniffed.get(full)?.isPlan) plans.push({ file, stamp });
  }
  return plans;
}

async function looksLikePlan(file: string): Promise<boolean> {
  const handle = await open(file).catch(() => null);
  if (!handle) return false;
  const { buffer, bytesRead } = await handle
    .read(Buffer.alloc(SNIFFED_BYTES), 0, SNIFFED_BYTES, 0)
    .finally(() => handle.close());
  return PLAN_KEYS.test(buffer.toString("utf8", 0, bytesRead));
}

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

/** The real path of a plan that a page asks for. A page reads no other file. */
export async function admitPlanPath(repoDir: string, file: string): Promise<string> {
  await admitRepository(repoDir);
  const real = await realpath(path.resolve(repoDir, file)).catch(() => "");
  const dropped = await droppedFolder();
  const inRepository = isInside(repoDir, real) && /\.(json|ya?ml)$/i.test(real);
  if (inRepository || isInside(dropped, real)) return real;
  // Said only of paths in the repository, so that a page cannot probe for other files.
  if (!real && isInside(repoDir, path.resolve(repoDir, file))) {
    throw new UserError(`${file} is no longer in ${repoDir}. It may have been renamed or deleted.`);
  }
  throw new UserError(`${file} is not a plan file in ${repoDir}.`);
}
