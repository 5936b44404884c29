import { createHash } from "node:crypto";
import { readdir, rm } from "node:fs/promises";
import path from "node:path";
import { git, GitError } from "./git";
import { checkoutOf, describeCommit, inStore, isAncestor, type Repo } from "./repository";

/** Any text as one part of a ref. Different texts stay different, also where case is folded. */
function refPart(text: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,63}$/.test(text)) return text;
  const unique = createHash("sha256").update(text).digest("hex").slice(0, 8);
  return `${text.replace(/[^\w]+/g, "_").slice(0, 32)}.${unique}`;
}

export function refName(run: string, ...parts: string[]): string {
  return ["refs/wavegate", ...[run, ...parts].map(refPart)].join("/");
}

export async function readRef(repo: Repo, ref: string): Promise<string | null> {
  return (
    (await git(["rev-parse", "--verify", "--quiet", ref], { ...inStore(repo), allow: [1] })) || null
  );
}

export async function saveRef(repo: Repo, ref: string, commit: string): Promise<void> {
  await git(["update-ref", ref, commit], inStore(repo));
}

export async function deleteRef(repo: Repo, ref: string): Promise<void> {
  await git(["update-ref", "-d", ref], inStore(repo));
}

/** Compare-and-swap. A move that has already happened succeeds, and a deleted branch returns. */
export async function moveBranch(
  repo: Repo,
  branch: string,
  to: string,
  from: string | null,
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const [now, checkout] = await Promise.all([readRef(repo, ref), checkoutOf(repo, branch)]);
  if (now === to) return;
  if (now !== null && now !== from) {
    if (!from || !(await isAncestor(repo, from, now)))
      throw await movedOutside(repo, branch, now, "resume");
    throw new GitError(
      `The result branch ${branch} has commits that the run has not checked. Resume to take them in.`,
    );
  }
  if (checkout) throw checkedOut(branch, checkout);
  await git(["update-ref", "-m", "wavegate", ref, to, now ?? ""], inStore(repo));
}

/** `left` is where the run left it. Switching away would not help one that was rewritten too. */
export async function refuseCheckedOut(repo: Repo, branch: string, left?: string): Promise<void> {
  const checkout = await checkoutOf(repo, branch);
  if (!checkout) return;
  const now = await readRef(repo, `refs/heads/${branch}`);
  const isRewritten = now && left && !(await isAncestor(repo, left, now));
  throw isRewritten
    ? await movedOutside(repo, branch, now, "resume")
    : checkedOut(branch, checkout);
}

function checkedOut(branch: string, checkout: string): Error {
  return new GitError(
    `The result branch ${branch} is checked out in ${checkout}. Switch away from it, then resume.`,
  );
}

/** Landing takes the run's own commits, so it would leave out a person's without a word. */
export async function refuseMovedBranch(
  repo: Repo,
  branch: string,
  { own, into }: { own: string[]; into: string | null },
): Promise<void> {
  const now = await readRef(repo, `refs/heads/${branch}`);
  if (now === null || own.includes(now)) return;
  const target = await readRef(repo, into ? `refs/heads/${into}` : "HEAD");
  if (!target || !(await isAncestor(repo, now, target)))
    throw await movedOutside(repo, branch, now, "land again");
}

async function movedOutside(repo: Repo, branch: string, now: string, then: string): Promise<Error> {
  const commit = await describeCommit(repo, now, '%h "%s"');
  return new GitError(
    `The result branch ${branch} was moved outside Wavegate, to ${commit}, which the run has not ` +
      `checked. Rename it to keep what it holds ("git branch -m"), then ${then}. You can merge ` +
      `the renamed branch once the run has landed.`,
  );
}

/** `wavegate/<run>`, unless a branch named `wavegate` stands in the way of that folder. */
export async function resultBranchName(repo: Repo, run: string): Promise<string> {
  return (await readRef(repo, "refs/heads/wavegate")) ? `wavegate-${run}` : `wavegate/${run}`;
}

/** Removes the locks that a killed runner left on this run's own refs, and no others. */
export async function clearStaleLocks(repo: Repo, run: string, branch: string): Promise<void> {
  const folder = path.join(repo.gitDir, refName(run));
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const locks = names
    .filter((name) => name.endsWith(".lock"))
    .map((name) => path.join(folder, name));
  locks.push(path.join(repo.gitDir, "refs/heads", `${branch}.lock`));
  await Promise.all(locks.map((lock) => rm(lock, { force: true })));
}
