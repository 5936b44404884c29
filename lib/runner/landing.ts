import { runChecks } from "../attempt/checks";
import { worktreeOf } from "../attempt/site";
import { openWorkspace } from "../attempt/workspace";
import { GitError } from "../git/git";
import {
  completeLanding,
  prepareLanding,
  refuseObstacles,
  squash,
  type Landing,
} from "../git/land";
import { openPullRequest } from "../git/pull-request";
import { moveBranch } from "../git/refs";
import { isAncestor } from "../git/repository";
import { failedRequired, type Heads } from "../plan/work";
import { landingMessage, pullRequestBody, runTitle } from "../run/description";
import type { RunEvent } from "../run/events";
import { headOf, type RunRepo } from "../run/proposal";
import type { Run } from "../run/run";
import { checkSite } from "../store/sites";

type RepoLanding = Landing & { name: string };

function changedRepos(run: Run): RunRepo[] {
  return run.proposal.repos.filter(({ name, base }) => headOf(run.heads, name) !== base);
}

export async function proposeLanding(run: Run): Promise<RunEvent> {
  const urls: string[] = [];
  for (const repo of changedRepos(run)) {
    const head = headOf(run.heads, repo.name);
    await moveBranch(repo, repo.branch, head, head);
    const request = { branch: repo.branch, base: repo.baseBranch, title: runTitle(run) };
    urls.push(await openPullRequest(repo, { ...request, body: pullRequestBody(run) }));
  }
  return { type: "landing.proposed", urls };
}

/** Everything that can refuse does so, in every repository, before any branch moves. */
export async function land(run: Run, squashing: boolean, signal: AbortSignal): Promise<RunEvent> {
  const message = landingMessage(run, squashing);
  let landings: RepoLanding[] = [];
  for (const repo of changedRepos(run)) {
    const head = headOf(run.heads, repo.name);
    const target = { branch: repo.baseBranch, base: repo.base, head, message };
    landings.push({ ...(await prepareLanding(repo, target)), name: repo.name });
  }

  const { plan, settings } = run.proposal;
  const site = checkSite(run, "landing", "landing");
  const heads = (): Heads => ({
    ...run.heads,
    ...Object.fromEntries(landings.map(({ name, commit }) => [name, commit])),
  });
  if (landings.some(({ combined }) => combined)) {
    const results = await runChecks({
      site,
      heads: heads(),
      checks: plan.checks,
      readiness: settings,
      signal,
    });
    const failed = failedRequired(results).map(({ command }) => `"${command}"`);
    if (failed.length > 0) {
      const reason = `The base has moved, and combined with this run it fails ${failed.join(", ")}. Nothing was changed.`;
      return { type: "landing.refused", reason, results };
    }
  }
  signal.throwIfAborted();

  if (squashing) {
    // The user's hooks may need what set-up installs.
    await openWorkspace(site, heads(), settings, signal);
    const squashed: RepoLanding[] = [];
    for (const landing of landings) {
      const tree = worktreeOf(site, landing.name);
      const done = landing.commit === landing.from;
      squashed.push(done ? landing : { ...landing, ...(await squash(landing, tree, message)) });
    }
    landings = squashed;
  }

  const moves = landings.filter(({ commit, from }) => commit !== from);
  for (const landing of moves) await refuseObstacles(landing);
  for (const landing of moves) await completeLanding(landing);
  for (const { repo, branch, commit } of moves) {
    if (branch && !(await isAncestor(repo, commit, `refs/heads/${branch}`))) {
      throw new GitError(`${branch} does not hold the work after the merge. Land again.`);
    }
  }
  return { type: "run.landed", heads: heads(), squash: squashing };
}
