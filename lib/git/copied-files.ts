// The files of the person's checkout that git does not hold, and that worktrees get a copy of.
import { cp, readdir } from "node:fs/promises";
import path from "node:path";
import picomatch from "picomatch";
import { findEnvFiles } from "../process/masking";
import { ignoredPaths } from "./checkout";
import { gitFields } from "./git";
import { readRecord, writeRecord, type Worktree } from "./worktree";

function copyRule(globs: string[]): { patterns: string[]; takes: (name: string) => boolean } {
  const patterns = globs.map((glob) => glob.replace(/^\.\/|\/$/g, ""));
  const matches = picomatch(patterns, { dot: true });
  const takes = (name: string): boolean =>
    matches(name) || patterns.some((pattern) => name.startsWith(`${pattern}/`));
  return { patterns, takes };
}

/** What `globs` copy from a checkout although git does not ignore it. */
export async function untrackedCopies(cwd: string, globs: string[]): Promise<string[]> {
  if (globs.length === 0) return [];
  const untracked = await gitFields(["ls-files", "-z", "-o", "--exclude-standard"], { cwd });
  const { takes } = copyRule(globs);
  return untracked.map((entry) => entry.replace(/\/$/, "")).filter((name) => takes(name));
}

/** The ignored and untracked files and folders of the checkout `cwd` that match. */
async function pathsToCopy(cwd: string, globs: string[]): Promise<string[]> {
  if (globs.length === 0) return [];
  const { patterns, takes } = copyRule(globs);
  const roots = patterns.map((pattern) => `${picomatch.scan(pattern).base}/`);

  const copied = new Set(await untrackedCopies(cwd, globs));
  for (const entry of await ignoredPaths(cwd)) {
    const name = entry.replace(/\/$/, "");
    if (takes(name)) copied.add(name);
    // An ignored folder may be huge, so it is entered only for a pattern that names it.
    else if (entry.endsWith("/") && roots.some((root) => root.startsWith(entry))) {
      const inside = await readdir(path.join(cwd, name), { recursive: true });
      inside
        .map((file) => entry + file)
        .filter((file) => takes(file))
        .forEach((file) => copied.add(file));
    }
  }

  // Git lists a folder that ignores itself, as a virtualenv does, and its entries too.
  for (const name of copied) {
    for (let dir = path.dirname(name); dir !== "."; dir = path.dirname(dir)) {
      if (copied.has(dir)) copied.delete(name);
    }
  }
  return [...copied];
}

/** The env files of a checkout that its worktrees get a copy of. */
export async function envFilesToCopy(cwd: string, globs: string[]): Promise<string[]> {
  return findEnvFiles((await pathsToCopy(cwd, globs)).map((name) => path.join(cwd, name)));
}

/** Copies the user's ignored and untracked files that match, and returns their paths. */
export async function copyIgnoredFiles(tree: Worktree, globs: string[]): Promise<string[]> {
  if (globs.length === 0) return [];
  const copied = await pathsToCopy(tree.repo.dir, globs);
  for (const name of copied) {
    await cp(path.join(tree.repo.dir, name), path.join(tree.dir, name), {
      recursive: true,
      verbatimSymlinks: true,
      // A file that is there already was committed by its owner, and is the newer one.
      force: false,
    });
  }
  writeRecord(tree, { ...readRecord(tree), copied: [...copied] });
  return copied;
}
