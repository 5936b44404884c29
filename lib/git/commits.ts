import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { sharedAnswers } from "../collections/memoise";
import type { FileChange } from "../plan/work";
import { git, gitFields, readable } from "./git";
import { describeCommit, inStore, oncePerRepo, type Repo } from "./repository";

/** The user's identity if git knows one. A run must not fail for want of it. */
export const identityOf = oncePerRepo(async (repo): Promise<Record<string, string>> => {
  const ident = await git(["var", "GIT_COMMITTER_IDENT"], { cwd: repo.dir, allow: [128] });
  const [, name = "Wavegate", email = "wavegate@localhost"] = /^(.+) <(.*)>/.exec(ident) ?? [];
  return {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: email,
  };
});

/** Runs no hook and signs nothing. `tree` may be anything that names a tree. */
export async function writeCommit(
  repo: Repo,
  tree: string,
  parents: string[],
  message: string,
): Promise<string> {
  const { cwd, env } = inStore(repo);
  return git(
    ["commit-tree", "--no-gpg-sign", tree, ...parents.flatMap((parent) => ["-p", parent])],
    {
      cwd,
      env: { ...env, ...(await identityOf(repo)) },
      config: ["i18n.commitEncoding=UTF-8"],
      input: `${message.trimEnd()}\n`,
    },
  );
}

/** `commit` again, with its parents and message but other files. */
export async function withTree(repo: Repo, commit: string, tree: string): Promise<string> {
  const [parents = "", message = ""] = (await describeCommit(repo, commit, "%P%x00%B")).split("\0");
  return writeCommit(repo, tree, parents.split(" "), message);
}

// A wave's worktrees all ask about the same commits.
const trees = sharedAnswers<string>();
const attributeChanges = sharedAnswers<boolean>();
const submoduleLists = sharedAnswers<{ name: string; commit: string }[]>();

export function treeOf(repo: Repo, commit: string): Promise<string> {
  const ask = (): Promise<string> => git(["rev-parse", `${commit}^{tree}`], inStore(repo));
  return /^[0-9a-f]{40,}$/.test(commit) ? trees(commit, ask) : ask();
}

/** Whether any `.gitattributes` differs. */
export async function attributesDiffer(repo: Repo, from: string, to: string): Promise<boolean> {
  if (from === to) return false;
  return attributeChanges(`${from} ${to}`, async () => {
    const changes = await rawChanges(repo, from, to);
    return changes.some((change) => path.basename(change.path) === ".gitattributes");
  });
}

/** Also those that `.gitmodules` does not name, as when a nested repository was added by mistake. */
export function submodulesOf(repo: Repo, of: string): Promise<{ name: string; commit: string }[]> {
  return submoduleLists(of, async () => {
    const entries = await gitFields(["ls-tree", "-rdz", "--full-tree", of], inStore(repo));
    return entries.flatMap((entry) => {
      const [, commit, name] = /^160000 commit (\w+)\t(.*)$/s.exec(entry) ?? [];
      return commit && name ? { name, commit } : [];
    });
  });
}

/** `parent` itself when the tree is the parent's. */
export async function commitTree(
  repo: Repo,
  { tree, parent, message }: { tree: string; parent: string; message: string },
): Promise<string> {
  return tree === (await treeOf(repo, parent))
    ? parent
    : writeCommit(repo, tree, [parent], message);
}

export interface RawChange extends FileChange {
  blob: string;
  rawPath: string;
}

export function parseRawChange(header: string, rawPath: string): RawChange {
  const [, mode = "", , blob = "", letter] = header.split(" ");
  const status = letter === "A" || letter === "D" ? letter : "M";
  return { path: readable(rawPath), status, mode, blob, rawPath };
}

/** Renames are a deletion and an addition, because each of the two paths needs an owner. */
export async function rawChanges(repo: Repo, from: string, to: string): Promise<RawChange[]> {
  if (from === to) return [];
  const args = ["diff-tree", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=none"];
  const fields = await gitFields([...args, from, to], { ...inStore(repo), encoding: "latin1" });
  const changes: RawChange[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    changes.push(parseRawChange(fields[index] ?? "", fields[index + 1] ?? ""));
  }
  return changes;
}

export async function changesBetween(repo: Repo, from: string, to: string): Promise<FileChange[]> {
  const changes = await rawChanges(repo, from, to);
  const mayMove = ["A", "D"].every((letter) => changes.some(({ status }) => status === letter));
  const moves = mayMove ? await movesBetween(repo, from, to) : new Map<string, string>();
  return changes.map(({ path, status, mode }) => ({
    path,
    status,
    mode,
    ...(moves.has(path) && { movedFrom: moves.get(path) }),
  }));
}

/** Each moved file's new path, with its old one. */
async function movesBetween(repo: Repo, from: string, to: string): Promise<Map<string, string>> {
  const args = ["diff-tree", "-r", "-z", "--name-status", "--find-renames", "--diff-filter=R"];
  const fields = await gitFields([...args, from, to], inStore(repo));
  const moves = new Map<string, string>();
  for (let at = 0; at < fields.length; at += 3)
    moves.set(fields[at + 2] ?? "", fields[at + 1] ?? "");
  return moves;
}

/** The tree of `onto`, with each changed file as the change left it. */
export async function overlay(repo: Repo, onto: string, changes: RawChange[]): Promise<string> {
  const folder = await mkdtemp(path.join(tmpdir(), "wavegate-index-"));
  const { cwd, env } = inStore(repo);
  const options = {
    cwd,
    env: { ...env, GIT_INDEX_FILE: path.join(folder, "index") },
    config: ["core.splitIndex=false", "core.sparseCheckout=false"],
  };
  try {
    await git(["read-tree", onto], options);
    const input = changes
      .map(({ mode, blob, rawPath }) => `${mode} ${blob}\t${rawPath}\0`)
      .join("");
    await git(["update-index", "-z", "--index-info"], { ...options, input, encoding: "latin1" });
    return await git(["write-tree", "--missing-ok"], options);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** One commit on `start`, with all of `commit`'s changes but those to `paths`. */
export async function revertPaths(
  repo: Repo,
  {
    start,
    commit,
    paths,
    message,
  }: { start: string; commit: string; paths: string[]; message: string },
): Promise<string> {
  if (paths.length === 0) return commit;
  const reverted = new Set(paths);
  const kept = (await rawChanges(repo, start, commit)).filter(({ path }) => !reverted.has(path));
  return commitTree(repo, { tree: await overlay(repo, start, kept), parent: start, message });
}
