import { git } from "./git";
import { inStore, type Repo } from "./repository";
import { headOfWorktree } from "./side-commits";
import type { Worktree } from "./worktree";

const MOST_COMMITS = 20;
const LONGEST = 10_000;

/** The messages of the commits that a worker made on top of `from`, oldest first. */
export async function ownMessages(tree: Worktree, from: string): Promise<string[]> {
  const head = headOfWorktree(tree);
  if (!head || head === from) return [];
  const { cwd, env } = inStore(tree.repo);
  const borrowed = JSON.stringify(`${tree.gitDir}/objects`);
  const format = ["--no-commit-header", "--encoding=UTF-8", "--format=%B%x00"];
  const range = [head, "--not", from, "--exclude=refs/wavegate/*", "--all"];
  const messages = await git(["rev-list", "--reverse", "--no-merges", ...format, ...range], {
    cwd,
    env: { ...env, GIT_ALTERNATE_OBJECT_DIRECTORIES: borrowed },
    allow: [128],
  });
  return messages.split("\0").slice(0, MOST_COMMITS);
}

/** Those of the commits from `start` to `commit`, as one. `base` and what led to it are left out. */
export async function messagesBetween(
  repo: Repo,
  start: string,
  commit: string,
  base = start,
): Promise<string | undefined> {
  const format = ["--no-commit-header", "--encoding=UTF-8", "--format=%B%x00"];
  const range = ["--reverse", "--first-parent", commit, `^${start}`, `^${base}`];
  return joinMessages((await git(["rev-list", ...format, ...range], inStore(repo))).split("\0"));
}

/** Several messages as one, which a terminal can print. */
export function joinMessages(messages: (string | undefined)[]): string | undefined {
  const clean = messages.map((text = "") => text.replace(/[^\P{Cc}\n\t]/gu, "").trim());
  return [...new Set(clean)].filter(Boolean).join("\n\n").slice(0, LONGEST) || undefined;
}

/** `own` in place of the words of `standard`, whose trailers stay. */
export function withTrailers(own: string | undefined, standard: string): string {
  if (!own) return standard;
  const endsInTrailers = /^[\w-]+-by: .+$/i.test(own.split("\n").slice(1).at(-1) ?? "");
  const trailers = standard.match(/^Wavegate-\w+: .*$/gm) ?? [];
  return [own, ...(endsInTrailers ? [] : [""]), ...trailers].join("\n");
}
