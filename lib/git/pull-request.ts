import { execa } from "execa";
import { git, GitError } from "./git";
import type { Repo } from "./repository";

interface PullRequest {
  branch: string;
  base: string | null;
  title: string;
  body: string;
}

/** Pushes the branch to `origin` and returns the address of its pull request. */
export async function openPullRequest(
  repo: Repo,
  { branch, base, title, body }: PullRequest,
): Promise<string> {
  const cwd = repo.dir;
  if ((await execa("gh", ["--version"], { reject: false })).failed) {
    throw new GitError(
      "A pull request needs GitHub's gh. Install it from cli.github.com and log in.",
    );
  }
  // Hooks stay on: Git LFS uploads its files from `pre-push`.
  await git(["push", "origin", `refs/heads/${branch}:refs/heads/${branch}`], { cwd, hooks: true });

  const flags = [`--head=${branch}`, ...(base ? [`--base=${base}`] : []), `--title=${title}`];
  const result = await execa("gh", ["pr", "create", ...flags, "--body-file=-"], {
    cwd,
    input: body,
    reject: false,
  });
  // Asked a second time, gh fails but names the open request, which the push has updated.
  const answer = !result.failed
    ? result.stdout
    : /already exists/.test(result.stderr)
      ? result.stderr
      : "";
  const url = /https?:\/\/\S+/.exec(answer)?.[0];
  if (!url)
    throw new GitError(`${branch} is pushed, but gh opened no pull request: ${result.stderr}`);
  return url;
}
