import { existsSync } from "node:fs";
import { cp, lstat, readdir, readlink, rm, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { gitFields } from "../../git/git";
import { copyIgnoredFiles } from "../../git/copied-files";
import { readRecord, writeRecord, type Worktree } from "../../git/worktree";
import { isWithin, realPath } from "../../process/paths";
import {
  EDITABLE_FILE,
  isVirtualenv,
  layerVirtualenv,
  readSmallText,
  rebaseScript,
} from "./python";
import { counterpart, rebaseText, type Move } from "./rebase";

/** Launchers, loaders and settings, into which tools write the folder that they ran in. */
const NAMES_ITS_FOLDER =
  /(^|\/)(\.?bin\/[^/]+|\.env[^/]*|\.pnp\.[^/]+|\.pnpm-workspace-state[^/]*|direct_url\.json|go\.work)$/;

/**
 * Copies the ignored files that match, so that they work from the worktree and lead back to no
 * checkout. What a link among them would miss is copied too. Returns the paths of both.
 */
export async function copyIntoWorktree(
  tree: Worktree,
  globs: string[],
  moves: Move[],
): Promise<string[]> {
  const own = { checkout: tree.repo.dir, worktree: tree.dir };
  const queue = await copyIgnoredFiles(tree, globs);
  for (const root of queue) {
    for (const { name, isLink } of await entriesOf(own.worktree, root)) {
      if (isLink) {
        const missed = await settleLink(name, own, moves);
        if (missed) queue.push(missed);
      } else if (NAMES_ITS_FOLDER.test(name) || EDITABLE_FILE.test(path.basename(name))) {
        await rewrite(path.join(own.worktree, name), moves);
      }
    }
  }
  if (queue.length > 0) writeRecord(tree, { ...readRecord(tree), copied: queue });
  return queue;
}

async function entriesOf(dir: string, root: string): Promise<{ name: string; isLink: boolean }[]> {
  const stats = await lstat(path.join(dir, root));
  if (!stats.isDirectory()) return [{ name: root, isLink: stats.isSymbolicLink() }];
  const found = [];
  // Not `recursive`, which in some versions of Node follows links.
  const folders = [root];
  for (const folder of folders) {
    for (const entry of await readdir(path.join(dir, folder), { withFileTypes: true })) {
      const name = path.join(folder, entry.name);
      if (entry.isDirectory()) folders.push(name);
      else found.push({ name, isLink: entry.isSymbolicLink() });
    }
  }
  return found;
}

async function rewrite(file: string, moves: Move[]): Promise<void> {
  const text = await readSmallText(file);
  const rebased =
    text &&
    (path.basename(file).startsWith(".env")
      ? rebaseText(text, moves, { keepData: true })
      : rebaseScript(text, moves));
  if (!rebased || rebased === text) return;
  const { mode } = await lstat(file);
  // The file may be read-only.
  await rm(file);
  await writeFile(file, rebased, { mode });
}

async function settleLink(name: string, own: Move, moves: Move[]): Promise<string | null> {
  const link = path.join(own.worktree, name);
  const written = await readlink(link);
  const original = path.resolve(own.checkout, path.dirname(name), written);
  const target = counterpart(original, moves) ?? original;
  // Its editable installs lead to the checkout, wherever it lies itself.
  if (!isWithin(own.worktree, target) && isVirtualenv(target)) {
    await rm(link);
    await layerVirtualenv(realPath(target), link, moves);
    return null;
  }
  if (path.resolve(path.dirname(link), written) !== target) {
    await rm(link);
    await symlink(target, link);
  }
  if (!isWithin(own.worktree, target) || existsSync(target) || !existsSync(original)) return null;

  const missed = path.relative(own.worktree, target);
  const isPresent = await lstat(target).then(Boolean, () => false);
  if (isPresent || (await isProjectsOwn(name, missed, own.checkout))) return null;
  const source = path.join(own.checkout, missed);
  await cp(source, target, { recursive: true, verbatimSymlinks: true });
  return missed;
}

/** The project's sources and what is built from them must come from the commit, or be missed. */
async function isProjectsOwn(link: string, target: string, checkout: string): Promise<boolean> {
  const inModules = (file: string): boolean => file.split("/").includes("node_modules");
  const real = path.relative(checkout, realPath(path.join(checkout, target)));
  if (inModules(link) && !inModules(real)) return true;
  const args = ["ls-files", "-z", "--", target];
  return (await gitFields(args, { cwd: checkout, env: { GIT_LITERAL_PATHSPECS: "1" } })).length > 0;
}
