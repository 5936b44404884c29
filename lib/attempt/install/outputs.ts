// What an install wrote, and what that says about where else it holds.
import { execFile } from "node:child_process";
import { readFileSync, readlinkSync } from "node:fs";
import path from "node:path";
import { besideWorktrees } from "../../git/beside";
import { gitFields } from "../../git/git";
import { openFolder } from "../../git/slot";
import { inWorktree, readRecord, type Worktree } from "../../git/worktree";
import { isWithin, realPath } from "../../process/paths";
import { virtualenvFolder, type Site } from "../site";
import { belongsToInstall } from "./inputs";
import { readText, stampAll } from "./listing";

/** All that differs from the commits, by its path from the slot's open folder, with its stamp. */
export type Survey = Map<string, string | null>;

export async function survey(site: Site, trees: Worktree[]): Promise<Survey> {
  const found: Survey = new Map();
  const note = async (file: string): Promise<unknown> =>
    found.set(path.relative(openFolder(site), file), await stampAll(file));
  for (const file of [virtualenvFolder(site), ...besideWorktrees(site)]) await note(file);
  const queue = [...trees];
  for (const tree of queue) {
    const args = ["ls-files", "-z", "--modified", "--others", "--directory"];
    const { submodules } = readRecord(tree);
    for (const name of await gitFields(args, inWorktree(tree))) {
      const isSubmodule = submodules.some((sub) => sub.path === name);
      if (!isSubmodule && !name.endsWith("__pycache__/")) await note(path.resolve(tree.dir, name));
    }
    queue.push(...submodules.map((sub) => sub.tree));
  }
  return found;
}

/** `null` if a copy of those would not repeat the install: it removed or changed what was there. */
export function writtenBetween(before: Survey, after: Survey): string[] | null {
  const roots = [...after.keys()].filter((name) => !before.has(name));
  const isAddition =
    [...before].every(([name, stamp]) => after.get(name) === stamp) &&
    roots.every((name) => after.get(name) !== null);
  return isAddition ? roots : null;
}

export interface Findings {
  /** It built or copied some of the project, so it is good for these very trees only. */
  holdsSources: boolean;
  /** The launchers and links that name the slot. `null` if it would work in no other. */
  naming: string[] | null;
  /** The roots with a file that is also somewhere else, as in pnpm's or uv's store. */
  hardLinked: string[];
}

const LAUNCHER =
  /\/node_modules\/(.*\/)?(\.bin\/[^/]+|\.modules\.yaml|\.pnpm-workspace-state[^/]*)$/;

/** A slot's path as Wavegate spells it, and as programs that resolve links do. */
export function spellingsOf(site: Site): string[] {
  return [...new Set([realPath(openFolder(site)), openFolder(site)])];
}

export async function examine(site: Site, roots: string[]): Promise<Findings> {
  const open = openFolder(site);
  const spellings = spellingsOf(site);
  // The first part is the repository's name.
  let holdsSources = !roots.every((root) => belongsToInstall(root.replace(/^[^/]+\//, "")));
  let isMovable = true;
  const links: string[] = [];
  const hardLinked: string[] = [];

  for (const root of roots) {
    const unseen = new Map<number, number>();
    await stampAll(path.join(open, root), (file, stats) => {
      if (stats.isFile() && stats.nlink > 1) {
        unseen.set(stats.ino, (unseen.get(stats.ino) ?? stats.nlink) - 1);
      }
      if (file.endsWith("/pyvenv.cfg")) isMovable = false;
      if (file.endsWith("/direct_url.json")) holdsSources ||= isLocalCopy(readText(file));
      if (!stats.isSymbolicLink()) return;
      const target = readlinkSync(file);
      if (spellings.some((folder) => isWithin(folder, target))) links.push(file);
      else if (!path.isAbsolute(target))
        isMovable &&= isWithin(open, path.join(file, "..", target));
    });
    if ([...unseen.values()].some(Boolean)) hardLinked.push(root);
  }
  const files = isMovable ? await filesNaming(spellings, open, roots) : null;
  const canRewrite = files?.every((file) => LAUNCHER.test(file) && !readFileSync(file).includes(0));
  const naming = files && canRewrite ? [...files, ...links] : null;
  return { holdsSources, hardLinked, naming: naming?.map((f) => path.relative(open, f)) ?? null };
}

function isLocalCopy(origin: string): boolean {
  return /"file:/.test(origin) && !/"editable": ?true/.test(origin);
}

/** `null` if the search failed. */
function filesNaming(texts: string[], open: string, roots: string[]): Promise<string[] | null> {
  const patterns = texts.flatMap((text) => ["-e", text]);
  const args = ["-rlF", "--null", "-D", "skip", ...patterns, "--", ...roots];
  const options = { cwd: open, env: { ...process.env, LC_ALL: "C" }, maxBuffer: 1e8 };
  return new Promise((resolve) => {
    execFile("grep", args, options, (error, stdout) => {
      const names = stdout.split("\0").slice(0, -1);
      resolve(error && error.code !== 1 ? null : names.map((name) => path.join(open, name)));
    });
  });
}
