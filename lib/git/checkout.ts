import { lstat, readdir } from "node:fs/promises";
import path from "node:path";
import { git, gitFields } from "./git";
import type { Repo } from "./repository";

/** Modified, staged and untracked paths. Reads the index without refreshing it. */
export async function dirtyPaths(dir: string): Promise<string[]> {
  const args = ["status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
  return (await gitFields(args, { cwd: dir })).map((entry) => entry.slice(3));
}

/** Ignored files, with a wholly ignored folder as one entry. */
export function ignoredPaths(dir: string): Promise<string[]> {
  return gitFields(["ls-files", "-z", "-o", "-i", "--exclude-standard", "--directory"], {
    cwd: dir,
  });
}

/** Changes whenever the file is written. */
export async function fileStamp(file: string | Buffer): Promise<string> {
  const stats = await lstat(file, { bigint: true }).catch(() => null);
  return stats ? `${stats.ino}:${stats.size}:${stats.mode}:${stats.ctimeNs}` : "absent";
}

/** Each part of the user's checkout that a worker must leave alone, with a stamp of its state. */
export async function fingerprintCheckout(repo: Repo): Promise<Record<string, string>> {
  const cwd = repo.dir;
  const [dirty, ignored, refs, head, hooks] = await Promise.all([
    dirtyPaths(cwd),
    ignoredPaths(cwd),
    git(
      [
        "for-each-ref",
        "--format=%(refname) %(objectname)",
        "refs/heads",
        "refs/tags",
        "refs/stash",
      ],
      { cwd },
    ),
    git(["rev-parse", "HEAD", "--symbolic-full-name", "HEAD"], { cwd, allow: [128] }),
    readdir(path.join(repo.gitDir, "hooks")).catch(() => []),
  ]);
  const stamped = async (name: string, file: string): Promise<string[]> => [
    name,
    await fileStamp(file),
  ];
  const files = [...dirty, ...ignored.filter((entry) => !entry.endsWith("/"))];
  const gitFiles = ["config", ...hooks.map((hook) => `hooks/${hook}`)];

  return Object.fromEntries([
    ["HEAD", head],
    ...refs
      .split("\n")
      .flatMap((line) => (/^refs\/heads\/wavegate[/-]|^$/.test(line) ? [] : [line.split(" ")])),
    ...(await Promise.all([
      ...files.map((file) => stamped(`./${file}`, path.join(cwd, file))),
      ...gitFiles.map((file) => stamped(`.git/${file}`, path.join(repo.gitDir, file))),
    ])),
  ]) as Record<string, string>;
}

export function describeCheckoutChanges(
  before: Record<string, string>,
  after: Record<string, string>,
): string[] {
  return Object.keys({ ...before, ...after })
    .filter((name) => before[name] !== after[name])
    .map((name) => name.replace(/^\.\//, ""));
}
