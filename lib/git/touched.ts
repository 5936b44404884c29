import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { lstat, readFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileStamp } from "./checkout";
import { GitError, readable, runGit } from "./git";
import { makeReadable } from "./make-readable";
import { pathBytes, stillAsCheckedOut } from "./pristine";
import { inWorktree, readRecord, updateRecord, type Leftover, type Worktree } from "./worktree";

/** File times advance in ticks of a few milliseconds. */
const CLOCK_TICK_MS = 15;
const MAX_HASHED_FILES = 2_000;
const MAX_HASHED_BYTES = 16_000_000;
const MAX_PLACES = 200;

/** Names travel as `latin1`. Git only warns of what it cannot read, and here that is a failure. */
export async function listPaths(tree: Worktree, args: string[]): Promise<string[]> {
  const options = { ...inWorktree(tree), encoding: "latin1" } as const;
  const { stdout, stderr } = await runGit(
    ["ls-files", "-z", "--exclude-standard", ...args],
    options,
  );
  const unread = /^.*(could not open directory|cannot lstat).*Permission denied$/m.exec(stderr);
  if (unread && !args.includes("--ignored")) throw new GitError(`git ${unread[0]}`);
  return stdout.split("\0").slice(0, -1);
}

interface Differing {
  tracked: string[];
  added: string[];
}

/** `places` are the only ones where anything can differ, if the caller knows that. */
async function differingPaths(tree: Worktree, places: string[] = []): Promise<Differing> {
  // Only a few plain names are sure to reach git unchanged, as arguments.
  const canName = places.length <= MAX_PLACES && places.every((name) => /^[ -~]+$/.test(name));
  if (canName && places.length > 0) return listDiffering(tree, places);
  await makeReadable(Buffer.from(tree.dir));
  return listDiffering(tree, []);
}

/** Not `git add -A`, which would run git inside submodules, under a config that the worker wrote. */
async function listDiffering(tree: Worktree, places: string[]): Promise<Differing> {
  const entries = await listPaths(tree, ["-t", "--modified", "--others", "--", ...places]);
  const tagged = (isNew: boolean): string[] =>
    entries.filter((entry) => entry.startsWith("?") === isNew).map((entry) => entry.slice(2));
  const added = await Promise.all(
    tagged(true).map(async (entry) => {
      if (!entry.endsWith("/")) return entry;
      // A repository that the worker made: its files are the work, its history is not.
      const dir = path.join(tree.dir, readable(entry));
      const auditDir = path.join(tree.auditDir, "none");
      return (await listDiffering({ ...tree, dir, auditDir }, [])).added.map(
        (file) => entry + file,
      );
    }),
  );
  return { tracked: tagged(false), added: added.flat() };
}

/**
 * The places where the worktree is not just Wavegate's index, be it by an ignored file or an empty
 * folder. With none, there is no file to save and none to clean away. `undefined` if git is unsure.
 */
export async function placesOffIndex(tree: Worktree): Promise<string[] | undefined> {
  if ((await makeReadable(Buffer.from(tree.dir))).length > 0) return undefined;
  const args = ["ls-files", "-z", "--modified", "--others", "--directory"];
  const { stdout, stderr } = await runGit(args, inWorktree(tree));
  const places = stdout.split("\0").slice(0, -1);
  return stderr === "" ? places.map((place) => place.replace(/\/$/, "")) : undefined;
}

/**
 * The files that somebody changed since they were checked out, set up or last audited. A change that
 * set-up made first, as to a lockfile, is theirs too if they are `meant` to make it and took it up.
 */
export async function touchedPaths(
  tree: Worktree,
  meant?: Meant,
  places?: string[],
): Promise<string[]> {
  const { tracked, added } = await differingPaths(tree, places);
  const same = await stillAsCheckedOut(tree, tracked);
  const { leftovers, copied } = readRecord(tree);
  const asLeft: Leftover[] = [];
  for (const leftover of leftovers) if (await isAsLeft(tree, leftover)) asLeft.push(leftover);
  const open = asLeft.filter(([name]) => !copied.includes(readable(name)));
  const taken = meant ? await takenUp(tree, open, new Set(tracked), meant) : new Set();
  for (const [name] of asLeft) if (!taken.has(name)) same.add(name);
  return [...tracked, ...added].filter((file) => !same.has(file));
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

/** The new files that git ignores, and that a person took in with `git add --force`. */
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

/** Whatever the worktree holds now is nobody's change, unless it is written again. */
export async function ignoreLeftovers(tree: Worktree, places?: string[]): Promise<void> {
  const { tracked, added } = await differingPaths(tree, places);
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
