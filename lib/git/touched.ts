import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { lstat, readFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileStamp } from "./checkout";
import { differingPaths, listPaths } from "./differing";
import { readable } from "./git";
import { neverWritten, stillAsCheckedOut } from "./pristine";
import { pathBytes } from "./raw-path";
import { showsInTimes } from "./trust-index";
import { indexFile, readRecord, updateRecord, type Leftover, type Worktree } from "./worktree";
import { asArguments } from "./written";

/** File times advance in ticks of a few milliseconds. */
const CLOCK_TICK_MS = 15;
const MAX_HASHED_FILES = 2_000;
const MAX_HASHED_BYTES = 16_000_000;

/**
 * The files that somebody changed since they were checked out, set up or last audited. A change that
 * set-up made first, as to a lockfile, is theirs too if they are `meant` to make it and took it up.
 */
export async function touchedPaths(
  tree: Worktree,
  meant?: Meant,
  places?: string[],
): Promise<{ touched: string[]; ignored: string[]; isIndexSure: boolean }> {
  const { tracked, added, ignored } = await differingPaths(tree, places);
  const same = new Set(await neverWritten(tree, tracked));
  const written = tracked.filter((file) => !same.has(file));
  for (const file of await stillAsCheckedOut(tree, written)) same.add(file);
  const { leftovers, copied } = readRecord(tree);
  const asLeft: Leftover[] = [];
  for (const leftover of leftovers) if (await isAsLeft(tree, leftover)) asLeft.push(leftover);
  const open = asLeft.filter(([name]) => !copied.includes(readable(name)));
  const taken = meant ? await takenUp(tree, open, new Set(tracked), meant) : new Set();
  for (const [name] of asLeft) if (!taken.has(name)) same.add(name);
  return {
    touched: [...tracked, ...added].filter((file) => !same.has(file)),
    ignored,
    isIndexSure: tracked.every((file) => showsInTimes(indexFile(tree), pathBytes(tree.dir, file))),
  };
}

/** The files that a node's plan names one by one. A person may mean any tracked file. */
export type Meant = readonly string[] | "by-hand";

/** A node takes one up by writing it again or with `git add`, and a person only with `git add`. */
async function takenUp(
  tree: Worktree,
  leftovers: Leftover[],
  tracked: Set<string>,
  meant: Meant,
): Promise<Set<string>> {
  const taken = new Set<string>();
  const named = leftovers.filter(([name]) =>
    meant === "by-hand" ? tracked.has(name) : meant.includes(readable(name)),
  );
  if (named.length === 0) return taken;
  const unstaged =
    (await hasStaged(tree)) && (await listInOwnIndex(tree, ["--modified", "--others"]));
  for (const [name, stamp] of named) {
    const isRewritten =
      meant !== "by-hand" && stamp !== (await fileStamp(pathBytes(tree.dir, name)));
    if (isRewritten || (unstaged && !unstaged.has(name))) taken.add(name);
  }
  return taken;
}

/** Whether the worktree's own index was written since set-up. */
async function hasStaged(tree: Worktree): Promise<boolean> {
  const index = await lstat(path.join(tree.gitDir, "index")).catch(() => null);
  return !!index && index.ctimeMs > readRecord(tree).readyAtMs;
}

/** The new files that git ignores, and that somebody took in with `git add --force`. */
export async function forcedByHand(tree: Worktree): Promise<string[]> {
  const args = ["--cached", "--ignored"];
  const forced = (await hasStaged(tree)) && (await listInOwnIndex(tree, args));
  if (!forced || forced.size === 0) return [];
  const known = new Set(await listPaths(tree, args));
  const isThere = (name: string): boolean => existsSync(pathBytes(tree.dir, name));
  return [...forced].filter((name) => !known.has(name) && isThere(name));
}

/** An index is only data, so the worker's own can be read. `null` if it is gone or broken. */
export async function listInOwnIndex(tree: Worktree, args: string[]): Promise<Set<string> | null> {
  const index = await lstat(path.join(tree.gitDir, "index")).catch(() => null);
  if (!index?.isFile()) return null;
  return listPaths({ ...tree, auditDir: tree.gitDir }, args).then(
    (names) => new Set(names),
    () => null,
  );
}

/** Running an installer again writes the same bytes anew, which is no change. */
async function isAsLeft(tree: Worktree, [name, stamp, content]: Leftover): Promise<boolean> {
  const file = pathBytes(tree.dir, name);
  return stamp === (await fileStamp(file)) || (!!content && content === (await contentOf(file)));
}

async function contentOf(file: Buffer): Promise<string> {
  const stats = await lstat(file).catch(() => null);
  if (!stats?.isFile() || stats.size > MAX_HASHED_BYTES) return "";
  const bytes = await readFile(file).catch(() => null);
  return bytes ? `${stats.mode}:${createHash("sha256").update(bytes).digest("hex")}` : "";
}

/**
 * Whatever the worktree holds now is nobody's change, unless it is written again. `places` are all
 * that were written, if the caller knows that.
 */
export async function ignoreLeftovers(tree: Worktree, places?: string[]): Promise<void> {
  const { tracked, added } = await differingPaths(tree, places && asArguments(places));
  const leftovers: Leftover[] = [];
  for (const name of [...tracked, ...added]) {
    const file = pathBytes(tree.dir, name);
    const content = leftovers.length < MAX_HASHED_FILES ? await contentOf(file) : "";
    leftovers.push([name, await fileStamp(file), content]);
  }
  await Promise.all(readRecord(tree).submodules.map((sub) => ignoreLeftovers(sub.tree)));
  updateRecord(tree, { leftovers, readyAtMs: Date.now() + 1 });
  await sleep(CLOCK_TICK_MS);
}
