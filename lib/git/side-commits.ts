// A worktree's git folder is read as plain files, since git would obey the config written there.
import { existsSync, lstatSync, readdirSync, readFileSync } from "node:fs";
import { cp } from "node:fs/promises";
import path from "node:path";
import { fileStamp } from "./checkout";
import { git } from "./git";
import { inStore } from "./repository";
import { readRecord, type Worktree } from "./worktree";

export interface SideCommit {
  kind: "commits" | "stash";
  branch?: string;
  commit: string;
}

const COMMIT = /^[0-9a-f]{40,64}$/;

/**
 * Copies to the repository the commits that only the worktree's git folder holds, and returns their
 * tips. Those that led to the files as they are now count only `withHead`.
 */
export async function importSideCommits(tree: Worktree, withHead: boolean): Promise<SideCommit[]> {
  // The second is a folder if the worker made a repository of its own.
  const folders = [tree.gitDir, path.join(tree.dir, ".git")].filter(isFolder);
  const found: SideCommit[] = [];
  for (const folder of folders) found.push(...(await importFrom(tree, folder, withHead)));
  return found;
}

async function importFrom(
  tree: Worktree,
  folder: string,
  withHead: boolean,
): Promise<SideCommit[]> {
  const { commit: start, packedRefs } = readRecord(tree);
  const isRepacked = packedRefs !== (await fileStamp(path.join(folder, "packed-refs")));
  const { head, tips } = readTips(folder, isRepacked);
  const known = [start, !withHead && head].filter((commit) => typeof commit === "string");
  const candidates = tips.filter(({ commit }) => COMMIT.test(commit) && !known.includes(commit));
  if (candidates.length === 0) return [];

  const { cwd, env } = inStore(tree.repo);
  const borrowed = JSON.stringify(path.join(folder, "objects"));
  const options = { cwd, env: { ...env, GIT_ALTERNATE_OBJECT_DIRECTORIES: borrowed } };
  const listNew = (flags: string[], wanted: SideCommit[], besides: string[]): Promise<string> => {
    const input = [...wanted.map(({ commit }) => commit), ...besides.map((id) => `^${id}`), ""];
    const old = ["--not", "--exclude=refs/wavegate/*", "--all"];
    return git(["rev-list", "--ignore-missing", ...flags, "--stdin", ...old], {
      ...options,
      input: input.join("\n"),
    });
  };

  const unknown = new Set((await listNew([], candidates, known)).split("\n"));
  const side = candidates.filter(({ commit }) => unknown.delete(commit));
  if (side.length === 0) return [];
  const flags = ["--objects", "--no-object-names", "--missing=allow-promisor"];
  const input = `${await listNew(flags, side, start ? [start] : [])}\n`;
  await git(["pack-objects", "--quiet", "objects/pack/pack"], { ...options, input });

  const large = path.join(folder, "lfs/objects");
  if (isFolder(large)) {
    await cp(large, path.join(tree.repo.gitDir, "lfs/objects"), { recursive: true, force: false });
  }
  return side;
}

export function headOfWorktree(tree: Worktree): string | undefined {
  return readTips(tree.gitDir, false).head;
}

function readTips(folder: string, isRepacked: boolean): { head?: string; tips: SideCommit[] } {
  const read = (name: string): string => {
    const file = path.join(folder, name);
    return existsSync(file) && lstatSync(file).isFile() ? readFileSync(file, "utf8").trim() : "";
  };
  const branches = new Map<string, string>();
  const packed = isRepacked ? read("packed-refs") : "";
  for (const [, commit = "", name = ""] of packed.matchAll(/^(\w+) refs\/heads\/(.+)$/gm)) {
    branches.set(name, commit);
  }
  const heads = path.join(folder, "refs/heads");
  const loose = isFolder(heads) ? readdirSync(heads, { recursive: true, encoding: "utf8" }) : [];
  for (const name of loose) branches.set(name, read(`refs/heads/${name}`));

  const at = read("HEAD");
  const head = COMMIT.test(at) ? at : branches.get(at.replace("ref: refs/heads/", ""));
  const left = read("logs/HEAD").matchAll(/^(\w+) .*\tcheckout: moving from \1 to /gm);
  const stashes = read("logs/refs/stash").matchAll(/^\w+ (\w+) /gm);
  const tips: SideCommit[] = [
    ...[...branches].map(([branch, commit]) => ({ kind: "commits", branch, commit }) as const),
    ...[at, ...[...left].map(([, commit = ""]) => commit)].map(
      (commit) => ({ kind: "commits", commit }) as const,
    ),
    ...[...stashes].map(([, commit = ""]) => ({ kind: "stash", commit }) as const),
  ];
  return { head: head && COMMIT.test(head) ? head : undefined, tips };
}

function isFolder(name: string): boolean {
  return existsSync(name) && lstatSync(name).isDirectory();
}
