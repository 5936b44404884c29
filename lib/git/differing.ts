// How a worktree's files differ from Wavegate's index of it. Names travel as `latin1`.
import path from "node:path";
import { GitError, gitFields, readable, runGit } from "./git";
import { makeReadable } from "./make-readable";
import { inWorktree, readRecord, type Worktree } from "./worktree";
import { writtenPlaces } from "./written";

interface Differing {
  tracked: string[];
  added: string[];
}

/** Git only warns of what it cannot read, and here that is a failure. */
function refuseUnread(stderr: string): void {
  const unread = /^(?!warning: unable to access).*Permission denied$/m.exec(stderr);
  if (unread) throw new GitError(`git ${unread[0]}`);
}

export async function listPaths(tree: Worktree, args: string[]): Promise<string[]> {
  const options = { ...inWorktree(tree), encoding: "latin1" } as const;
  const { stdout, stderr } = await runGit(
    ["ls-files", "-z", "--exclude-standard", ...args],
    options,
  );
  if (!args.includes("--ignored")) refuseUnread(stderr);
  return stdout.split("\0").slice(0, -1);
}

/** The only places where the worktree can differ. One answer can serve several looks. */
export function placesToLook(tree: Worktree): Promise<string[]> {
  return writtenPlaces(tree, readRecord(tree).since);
}

/**
 * Not `ls-files`, which visits every file whatever it is asked about, nor `add -A`, which would run
 * git inside submodules, under a config that the worker wrote.
 */
async function status(
  tree: Worktree,
  flags: string[],
  places: string[],
): Promise<Differing & { stderr: string }> {
  const options = inWorktree(tree);
  const format = ["--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty"];
  // A disk that folds case may spell a folder otherwise than the index does.
  const pathspecs = places.map((place) => `:(literal,icase)${place}`);
  const { stdout, stderr } = await runGit(["status", ...format, ...flags, "--", ...pathspecs], {
    ...options,
    env: { ...options.env, GIT_LITERAL_PATHSPECS: "0" },
    // The person's may be a file that only their checkout has.
    config: [...(options.config ?? []), "diff.orderFile=/dev/null"],
    encoding: "latin1",
  });
  // The first letter compares the index with the person's own HEAD, which is of no interest.
  const marked = (sign: RegExp): string[] =>
    stdout.split("\0").flatMap((entry) => (sign.test(entry) ? entry.slice(3) : []));
  return { tracked: marked(/^.[A-Z]/), added: marked(/^[?!]/), stderr };
}

/** `ignored` are those files of a nested repository that the worktree's own rules ignore. */
export async function differingPaths(
  tree: Worktree,
  known?: string[],
): Promise<Differing & { ignored: string[] }> {
  const places = known ?? (await placesToLook(tree));
  await makeReadable(tree.dir, places);
  if (places.length === 0) return { tracked: [], added: [], ignored: [] };
  const { tracked, added, stderr } = await status(tree, ["--untracked-files=all"], places);
  refuseUnread(stderr);
  const files = await withNestedFiles(tree, added);
  const ignored = new Set(added.some(isNested) ? await ignoredAmong(tree, files) : []);
  return { tracked, added: files.filter((file) => !ignored.has(file)), ignored: [...ignored] };
}

const isNested = (entry: string): boolean => entry.endsWith("/");

export async function ignoredAmong(tree: Worktree, files: string[]): Promise<string[]> {
  const options = inWorktree(tree);
  // This command refuses literal paths, so `./` keeps a name from being read as a pattern.
  const ignored = await gitFields(["check-ignore", "-z", "--stdin"], {
    ...options,
    env: { ...options.env, GIT_LITERAL_PATHSPECS: "0" },
    input: files.map((file) => `./${file}\0`).join(""),
    encoding: "latin1",
    allow: [1, 128],
  });
  return ignored.map((file) => file.slice("./".length));
}

/** Git lists a repository that the worker made as one entry. Its files are the work. */
async function withNestedFiles(tree: Worktree, entries: string[]): Promise<string[]> {
  const lists = entries.map(async (entry) => {
    if (!isNested(entry)) return entry;
    const dir = path.join(tree.dir, readable(entry));
    const nested = { ...tree, dir, auditDir: path.join(tree.auditDir, "none") };
    const files = await withNestedFiles(nested, await listPaths(nested, ["--others"]));
    return files.map((file) => entry + file);
  });
  return (await Promise.all(lists)).flat();
}

/** True if there is no file to save and none to clean away, be it ignored or an empty folder. */
export async function holdsOnlyIndex(tree: Worktree, places: string[]): Promise<boolean> {
  const { isFound, modes } = await makeReadable(tree.dir, places);
  const { folderMode } = readRecord(tree);
  if (isFound || [...modes.values()].some((mode) => mode !== folderMode)) return false;
  if (places.length === 0) return true;
  const flags = ["--untracked-files=normal", "--ignored=matching"];
  const { tracked, added, stderr } = await status(tree, flags, places);
  return tracked.length + added.length === 0 && stderr === "";
}
