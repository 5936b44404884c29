import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { findMissingFilter } from "../git/filters";
import { resultBranchName } from "../git/refs";
import {
  findRepository,
  gitVersion,
  listCheckouts,
  resolveBase,
  type Repo,
} from "../git/repository";
import { CURRENT_REPO, type Plan } from "../plan/plan";
import { UserError } from "../plan/user-error";
import type { Proposal, RunRepo } from "../run/proposal";
import type { Run } from "../run/run";
import type { Options } from "../settings/settings";
import { reserveBranch } from "../store/branch-names";
import { NeedsSetting } from "./needs-setting";

export async function requireRepository(cwd: string): Promise<Repo> {
  const [repo, git] = await Promise.all([findRepository(cwd), gitVersion()]);
  if (!git.supported) {
    throw new UserError(`Wavegate needs git 2.38 or later, and found ${git.version}. Upgrade git.`);
  }
  if (repo) return repo;
  const checkouts = await listCheckouts(cwd);
  if (checkouts) {
    const remedy = checkouts[0]
      ? `Change to one of its worktrees: ${checkouts.slice(0, 5).join(", ")}.`
      : 'Make one with "git worktree add FOLDER BRANCH", and change to it.';
    throw new UserError(`${cwd} belongs to a repository, but is no checkout of it. ${remedy}`);
  }
  throw new UserError(
    `${cwd} is not a git repository. Change to one, run "git init" here, or try "wavegate demo".`,
  );
}

/** A run knows its repositories by their paths. */
export function requireInPlace({ proposal }: Run): void {
  const gone = proposal.repos.find(({ dir, gitDir }) => !existsSync(dir) || !existsSync(gitDir));
  if (!gone) return;
  throw new UserError(
    `The repository is no longer at ${gone.dir}. Move it back, or put a symbolic link to it ` +
      `there, and try again. What has merged is on its branch ${gone.branch}.`,
  );
}

/** Each repository of the plan at its base commit. Result branches are named with the run. */
export async function resolveRepos(
  current: Repo,
  plan: Plan,
  options: Options,
): Promise<Proposal["repos"]> {
  const given = new Map((options.repo ?? []).map((pair) => splitPair(pair, current)));
  const label = plan.currentRepoName ?? path.basename(current.dir);
  const repos: Proposal["repos"] = [
    await atBase(current, CURRENT_REPO, label, options.base ?? plan.target),
  ];
  for (const name of plan.repos) {
    const repo = await locate(name, given, current);
    const twin = repos.find(({ gitDir }) => gitDir === repo.gitDir);
    if (twin) {
      const fact = `The plan's ${name} and ${twin.label} are both ${repo.dir}.`;
      throw new NeedsSetting("repo", fact, `${fact} Give each its own with --repo NAME=DIR.`);
    }
    const own = path.basename(name);
    const taken = repos.some((other) => other.label === own);
    repos.push(await atBase(repo, name, taken ? `${own}-${repos.length}` : own));
  }
  return repos;
}

/** The name under which `--repo` points at the current repository, or else its folder's. */
export function currentRepoName(current: Repo, options: Options): string {
  const pairs = (options.repo ?? []).map((pair) => splitPair(pair, current));
  const own = pairs.findLast(([, dir]) => existsSync(dir) && realpathSync(dir) === current.dir);
  return own?.[0] ?? path.basename(current.dir);
}

function splitPair(pair: string, current: Repo): [string, string] {
  const [, name, dir] = /^([^=]+)=(.+)$/s.exec(pair) ?? [];
  if (!name || !dir) throw new UserError(`--repo takes NAME=DIR, not "${pair}".`);
  return [name, folderAt(dir, current.dir)];
}

/** For a folder that was typed where no shell expands `~`. */
export function folderAt(typed: string, from: string): string {
  return path.resolve(from, typed.replace(/^~(?=\/|$)/, homedir));
}

async function locate(name: string, given: Map<string, string>, current: Repo): Promise<Repo> {
  const short = path.basename(name);
  const dir = given.get(name) ?? given.get(short) ?? path.join(path.dirname(current.dir), short);
  const repo = existsSync(path.join(dir, ".git")) ? await findRepository(dir) : null;
  if (repo) return repo;
  const fact = `The plan also changes the repository ${short}, which is not at ${dir}.`;
  throw new NeedsSetting("repo", fact, `${fact} Say where it is with --repo ${short}=DIR.`);
}

async function atBase(repo: Repo, name: string, label: string, ref?: string): Promise<RunRepo> {
  const base = await resolveBase(repo, ref);
  if (!base && (ref === undefined || !(await resolveBase(repo)))) {
    throw new UserError(
      `${repo.dir} has no commit yet. Commit what the workers should start from.`,
    );
  }
  if (!base) throw new UserError(`${repo.dir} has no commit named "${ref}". Name one with --base.`);
  const missing = await findMissingFilter(repo);
  if (missing) {
    throw new UserError(
      `Git needs ${missing.program} to check out ${repo.dir}, for its filter "${missing.filter}", ` +
        `and that program is not on the PATH. Install ${missing.program}, or add its folder to the PATH.`,
    );
  }
  return {
    ...repo,
    name,
    // It becomes a folder beside `.scratch` and `.git-folders`.
    label: label.replace(/^\.|[/\0]/g, "_") || "repository",
    base: base.commit,
    baseSubject: base.subject,
    baseBranch: base.branch,
    branch: "",
  };
}

export async function nameBranches(proposal: Proposal, run: string): Promise<Proposal> {
  const wanted = proposal.plan.branch;
  const named = async (repo: RunRepo): Promise<RunRepo> => {
    if (!wanted) return { ...repo, branch: await resultBranchName(repo, run) };
    const isOurs = await reserveBranch(repo, wanted, run);
    return { ...repo, branch: isOurs ? wanted : `${wanted}-${run}` };
  };
  const [first, ...others] = proposal.repos;
  return { ...proposal, repos: [await named(first), ...(await Promise.all(others.map(named)))] };
}
