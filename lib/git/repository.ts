import { sharedAnswers } from "../collections/memoise";
import { git, gitFields, GitError, runGit, type GitOptions } from "./git";

export interface Repo {
  /** The user's checkout. */
  dir: string;
  /** The git folder that all its linked worktrees share. */
  gitDir: string;
}

/** For commands that need only objects and refs. */
export function inStore(repo: Repo): GitOptions {
  return { cwd: repo.gitDir, env: { GIT_DIR: repo.gitDir } };
}

export async function findRepository(cwd: string): Promise<Repo | null> {
  const ask = (...flags: string[]) =>
    runGit(["rev-parse", "--path-format=absolute", ...flags], { cwd, allow: [128] });
  const top = await ask("--show-toplevel", "--git-common-dir");
  if (top.exit === 0) {
    const lines = top.stdout.split("\n");
    // A folder's name may hold a line break.
    const first = lines.length === 3 ? `${lines[0]}\n` : (await ask("--show-toplevel")).stdout;
    return { dir: first.slice(0, -1), gitDir: top.stdout.slice(first.length, -1) };
  }
  if (/not a git repository|must be run in a work tree/.test(top.stderr)) return null;
  throw new GitError(top.stderr);
}

export interface Base {
  commit: string;
  /** `null` unless the ref is a local branch. */
  branch: string | null;
  subject: string;
}

/** `null` when `ref` names no commit. */
export async function resolveBase(repo: Repo, ref = "HEAD"): Promise<Base | null> {
  const options = { cwd: repo.dir, allow: [1, 128] };
  const verify = ["rev-parse", "--verify", "--quiet"];
  const [commit, name] = await Promise.all([
    git([...verify, "--end-of-options", `${ref}^{commit}`], options),
    git([...verify, "--symbolic-full-name", "--end-of-options", ref], options),
  ]);
  if (!commit) return null;
  const branch = /^refs\/heads\/(.+)$/.exec(name)?.[1] ?? null;
  return { commit, branch, subject: await describeCommit(repo, commit, "%s") };
}

export function describeCommit(repo: Repo, commit: string, format: string): Promise<string> {
  const args = ["rev-list", "-1", "--no-commit-header", "--encoding=UTF-8", `--format=${format}`];
  return git([...args, commit], inStore(repo));
}

export function listFiles(repo: Repo, commit: string): Promise<string[]> {
  return gitFields(["ls-tree", "-r", "-z", "--full-tree", "--name-only", commit], inStore(repo));
}

export async function readFileAt(repo: Repo, commit: string, path: string): Promise<string | null> {
  const args = ["cat-file", "blob", `${commit}:${path}`];
  const { stdout, exit } = await runGit(args, { ...inStore(repo), allow: [128] });
  return exit === 0 ? stdout : null;
}

export async function isAncestor(repo: Repo, ancestor: string, commit: string): Promise<boolean> {
  const args = ["merge-base", "--is-ancestor", ancestor, commit];
  return (await runGit(args, { ...inStore(repo), allow: [1] })).exit === 0;
}

/** The folder of the checkout that is on `branch`, if any is. */
export async function checkoutOf(repo: Repo, branch: string): Promise<string | undefined> {
  const fields = await gitFields(["worktree", "list", "--porcelain", "-z"], { cwd: repo.dir });
  const at = fields.indexOf(`branch refs/heads/${branch}`);
  const folder = fields
    .slice(0, Math.max(at, 0))
    .findLast((field) => field.startsWith("worktree "));
  return folder?.slice("worktree ".length);
}

/** The checkouts of the repository at `cwd`; `null` if there is no repository, not even a bare one. */
export async function listCheckouts(cwd: string): Promise<string[] | null> {
  const args = ["worktree", "list", "--porcelain", "-z"];
  const { stdout, exit } = await runGit(args, { cwd, allow: [128] });
  if (exit !== 0) return null;
  const entries = stdout.split("\0\0").map((entry) => entry.split("\0"));
  return entries
    .filter((fields) => !fields.some((field) => /^(bare$|prunable)/.test(field)))
    .flatMap(([first = ""]) => first.slice("worktree ".length) || []);
}

/** Asks once per repository and process. */
export function oncePerRepo<T>(compute: (repo: Repo) => Promise<T>): (repo: Repo) => Promise<T> {
  const answers = sharedAnswers<T>();
  return (repo) => answers(repo.gitDir, () => compute(repo));
}

let goodVersion: string | undefined;

/** `merge-tree --write-tree` came with 2.38. Only a git that is too old is asked again. */
export async function gitVersion(): Promise<{ version: string; supported: boolean }> {
  const version =
    goodVersion ?? /\d+\.\d+\S*/.exec(await git(["version"], { cwd: "/" }))?.[0] ?? "0.0";
  const [major = 0, minor = 0] = version.split(".").map(Number);
  const supported = major > 2 || (major === 2 && minor >= 38);
  if (supported) goodVersion = version;
  return { version, supported };
}
