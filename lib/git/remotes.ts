import { runAsUser } from "./as-user";
import { git, GitError } from "./git";
import type { Repo } from "./repository";

/** A repository on GitHub, GitLab or the like. */
export interface Hosted {
  host: string;
  /** `owner/name`; GitLab has deeper ones. */
  path: string;
}

function setting(repo: Repo, key: string): Promise<string> {
  return git(["config", "--get", key], { cwd: repo.dir, allow: [1] });
}

export async function listRemotes(repo: Repo): Promise<string[]> {
  return (await git(["remote"], { cwd: repo.dir })).split("\n").filter(Boolean);
}

/** Where `git push` would send `branch`, in git's own order. */
export async function pushRemote(repo: Repo, branch: string | null): Promise<string | undefined> {
  const remotes = await listRemotes(repo);
  const configured = await Promise.all([
    branch && setting(repo, `branch.${branch}.pushRemote`),
    setting(repo, "remote.pushDefault"),
    branch && setting(repo, `branch.${branch}.remote`),
  ]);
  const wanted = [...configured, "origin"].find((name) => name && remotes.includes(name));
  return wanted ?? (remotes.length === 1 ? remotes[0] : undefined);
}

/** Where a request is opened: gh's default if one is set, then `upstream`, then what is tracked. */
export async function baseRemote(
  repo: Repo,
  branch: string | null,
  pushedTo: string,
): Promise<string> {
  const remotes = await listRemotes(repo);
  const resolved = await Promise.all(
    remotes.map((name) => setting(repo, `remote.${name}.gh-resolved`)),
  );
  const tracked = branch && (await setting(repo, `branch.${branch}.remote`));
  const candidates = [remotes[resolved.indexOf("base")], "upstream", tracked, "origin"];
  return candidates.find((name) => name && remotes.includes(name)) ?? pushedTo;
}

/** `null` for a folder. An address is read as git rewrites it, or else as it was written. */
export async function hostedAt(
  repo: Repo,
  remote: string,
  use: "push" | "fetch",
): Promise<Hosted | null> {
  const args = ["remote", "get-url", ...(use === "push" ? ["--push"] : []), "--", remote];
  const used = await git(args, { cwd: repo.dir, allow: [2] });
  const url = parseRemote(used) ? used : await setting(repo, `remote.${remote}.url`);
  const hosted = parseRemote(url);
  if (!hosted || /^(https?|git):/.test(url)) return hosted;
  // People with two accounts give the host another name in their SSH config.
  const { execa } = await import("execa");
  const { stdout = "" } = await execa("ssh", ["-G", "--", hosted.host], { reject: false });
  const host = /^hostname (?:(?:alt)?ssh\.)?(.+)$/m.exec(stdout)?.[1] ?? hosted.host;
  return { ...hosted, host };
}

export function parseRemote(url: string): Hosted | null {
  const [, host, path] =
    /^https?:\/\/(?:[^/]*@)?([^/]+)\/(.+)$/.exec(url) ??
    /^(?:ssh|git):\/\/(?:[^/]*@)?([^/:]+)(?::\d+)?\/(.+)$/.exec(url) ??
    /^(?:[^/]*@)?([^/:]+):(?!\/\/|:)\/?(.+)$/.exec(url) ??
    [];
  return host && path ? { host, path: path.replace(/(\.git)?\/*$/, "") } : null;
}

export async function requireBranchName(repo: Repo, branch: string): Promise<void> {
  const args = ["check-ref-format", "--normalize", `refs/heads/${branch}`];
  const name = await git(args, { cwd: repo.dir, allow: [1] });
  if (name !== `refs/heads/${branch}` || branch.startsWith("-")) {
    throw new GitError(`"${branch}" cannot be the name of a branch. Choose another.`);
  }
}

interface Push {
  remote: string;
  branch: string;
  head: string;
  /** What Wavegate pushed there before. Repairs rewrite commits, so this, and only this, is replaced. */
  earlier?: string;
  /** The branch is the run's own. Any other that exists, such as `main`, is never pushed to. */
  mayContinue: boolean;
}

export async function push(
  repo: Repo,
  { remote, branch, head, earlier, mayContinue }: Push,
  signal: AbortSignal,
): Promise<void> {
  const ref = `refs/heads/${branch}`;
  // Hooks stay on: Git LFS uploads its files from `pre-push`.
  const attempt = (...flags: string[]): ReturnType<typeof runAsUser> =>
    runAsUser(
      ["git", "push", "--porcelain", "--no-follow-tags", ...flags, "--", remote, `${head}:${ref}`],
      {
        cwd: repo.dir,
        signal,
      },
    );
  let result = await attempt(`--force-with-lease=${ref}:${earlier ?? ""}`);
  // The branch was deleted there, as after a merge, or holds an earlier part of this work.
  if (/stale info/.test(result.stdout) && mayContinue) result = await attempt();
  if (result.exit === 0) return;
  throw new GitError(
    /\[rejected\]/.test(result.stdout)
      ? `${branch} on ${remote} holds commits that this run did not push, and was left as it is. Choose another branch.`
      : `The push to ${remote} was refused.\n${result.said}`,
  );
}
