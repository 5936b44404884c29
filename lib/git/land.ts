import { existsSync, lstatSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { dirtyPaths, ignoredPaths } from "./checkout";
import { changesBetween, treeOf, writeCommit } from "./commits";
import { git, GitError } from "./git";
import { mergeTrees, replay } from "./merge";
import { messagesBetween } from "./own-message";
import { checkoutOf, inStore, isAncestor, resolveBase, type Repo } from "./repository";

const IN_PROGRESS = [
  "MERGE_HEAD",
  "CHERRY_PICK_HEAD",
  "REVERT_HEAD",
  "rebase-merge",
  "rebase-apply",
  "index.lock",
];

/** A move of the user's branch that has been worked out but not made. */
export interface Landing {
  repo: Repo;
  /** `null` for a detached HEAD. */
  branch: string | null;
  from: string;
  /** Equal to `from` when the branch already holds the work. */
  commit: string;
}

/** What a run made of `base`, and the branch that is to take it. */
interface Result {
  branch: string | null;
  base: string;
  head: string;
  message: string;
  /** A message that a person wrote gets its merge commit even where none is needed. */
  alwaysMerge: boolean;
}

/** Throws, having changed nothing, if the two sides conflict or a file of the user's is in the way. */
export async function prepareLanding(
  repo: Repo,
  { branch, base, head, message, alwaysMerge }: Result,
): Promise<Landing> {
  const target = await resolveBase(repo, branch ? `refs/heads/${branch}` : "HEAD");
  if (!target || target.branch !== branch) {
    const cause = branch
      ? `The branch ${branch} is gone`
      : "This run did not start from a local branch";
    throw new GitError(`${cause}. Merge the result branch yourself, or open a pull request.`);
  }
  const from = target.commit;
  const landing = { repo, branch, from, commit: head };
  if (await isAncestor(repo, head, from)) return { ...landing, commit: from };

  const keepsBase = await isAncestor(repo, base, from);
  if (!keepsBase || !(await isAncestor(repo, from, head))) {
    const combined = keepsBase
      ? await mergeInto(repo, from, head, message)
      : await transplant(repo, from, base, head);
    if ("conflicts" in combined) {
      throw new GitError(
        `${branch ?? "HEAD"} and this run conflict in ${combined.conflicts.join(", ")}. Both sides are intact: ` +
          "update the run to resolve that, and land again.",
      );
    }
    // A squash that was made earlier holds the work without being its descendant.
    if ((await treeOf(repo, combined.commit)) === (await treeOf(repo, from))) {
      return { ...landing, commit: from };
    }
    landing.commit = combined.commit;
  }
  if (alwaysMerge && (!keepsBase || landing.commit === head)) {
    const { commit } = landing;
    landing.commit = await writeCommit(repo, `${commit}^{tree}`, [from, commit], message);
  }
  await refuseObstacles(landing);
  return landing;
}

type Combined = { commit: string } | { conflicts: string[] };

async function mergeInto(
  repo: Repo,
  from: string,
  head: string,
  message: string,
): Promise<Combined> {
  const { tree, conflicts } = await mergeTrees(repo, from, head);
  return conflicts
    ? { conflicts }
    : { commit: await writeCommit(repo, tree, [from, head], message) };
}

/** The branch was reset or rebased, so a merge would bring back commits that its owner removed. */
export async function transplant(
  repo: Repo,
  from: string,
  base: string,
  head: string,
): Promise<Combined> {
  const args = ["rev-list", "--reverse", "--first-parent", head, `^${base}`];
  const commits = (await git(args, inStore(repo))).split("\n");
  const pieces = commits.map((commit, index) => ({
    id: commit,
    start: commits[index - 1] ?? base,
    commit,
  }));
  const whole = await replay(repo, from, [{ id: head, start: base, commit: head }]);
  if ("conflict" in whole) return { conflicts: whole.conflict.paths };
  // One commit may conflict where the sum of them does not, as when the work has landed before.
  const each = await replay(repo, from, pieces);
  if (!("conflict" in each)) return each;
  const message = (await messagesBetween(repo, base, head)) ?? "Copy the run's work";
  return { commit: await writeCommit(repo, `${whole.commit}^{tree}`, [from], message) };
}

export async function checkoutFor({ repo, branch }: Landing): Promise<string | undefined> {
  return branch ? checkoutOf(repo, branch) : repo.dir;
}

/** Throws unless the branch is still where it was, and can move without touching the user's work. */
export async function refuseObstacles(landing: Landing): Promise<void> {
  const { repo, branch, from, commit } = landing;
  if ((await resolveBase(repo, branch ? `refs/heads/${branch}` : "HEAD"))?.commit !== from) {
    throw new GitError(`${branch ?? "HEAD"} moved while the run was landing. Land again.`);
  }
  const checkout = await checkoutFor(landing);
  const gitDir = await git(["rev-parse", "--absolute-git-dir"], { cwd: checkout ?? repo.dir });
  // A rebase detaches HEAD, so its branch looks as if nobody had it checked out.
  const rebasing = await readFile(path.join(gitDir, "rebase-merge/head-name"), "utf8").catch(
    () => "",
  );
  const busy = IN_PROGRESS.find((name) => existsSync(path.join(gitDir, name)));
  if (busy && (checkout || rebasing.trim() === `refs/heads/${branch}`)) {
    throw new GitError(
      `Git is busy in ${checkout ?? repo.dir} (${busy}). Finish that, then land again.`,
    );
  }
  if (!checkout) return;

  const dirty = (await Promise.all([dirtyPaths(checkout), ignoredPaths(checkout)])).flat();
  const isFile = (name: string): boolean =>
    existsSync(path.join(checkout, name)) && !lstatSync(path.join(checkout, name)).isDirectory();
  const inTheWay = (await changesBetween(repo, from, commit))
    .filter(
      ({ path: name, status }) =>
        dirty.some((own) => `${own}/`.startsWith(`${name}/`) || name.startsWith(`${own}/`)) ||
        (status === "A" && isFile(name)),
    )
    .map((change) => change.path);
  if (inTheWay.length > 0) {
    throw new GitError(
      `Your own files are in the way: ${inTheWay.join(", ")}. Commit, stash or move them, then land again.`,
    );
  }
}
