import { GitError } from "../git/git";
import {
  editPullRequest,
  openPullRequest,
  requestState,
  requestTemplate,
  type Opened,
} from "../git/pull-request";
import { moveBranch, readRef } from "../git/refs";
import {
  baseRemote,
  hostedAt,
  listRemotes,
  push,
  pushRemote,
  requireBranchName,
} from "../git/remotes";
import { CURRENT_REPO } from "../plan/plan";
import { basesOf } from "../run/additions/addition";
import { pullRequestBody, requestTitle, withinTemplate } from "../run/description";
import type { RunEvent } from "../run/events";
import type { PullRequest } from "../run/landing";
import { headOf, type RunRepo } from "../run/proposal";
import { changedRepos } from "../run/requests";
import type { Run } from "../run/run";
import { parentOf } from "../store/branches";
import { append, readRun } from "../store/run-log";
import { checkForLanding } from "./landing-checks";
import { withPlanRecord } from "./plan-record";

interface Destination {
  repo: RunRepo;
  remote: string;
  branch: string;
  head: string;
  /** The branch that the request is to be merged into. */
  base: string | null;
  /** What this run pushed to the same place before. */
  earlier?: PullRequest;
}

/** Pushes each changed repository, and opens its pull request or brings that up to date. */
export async function proposeLanding(seen: Run, signal: AbortSignal): Promise<RunEvent> {
  const destinations = await Promise.all(
    changedRepos(seen).map((repo) => destinationOf(seen, repo)),
  );
  const pushed = Object.fromEntries(destinations.map(({ repo, head }) => [repo.name, head]));
  const refusal = await checkForLanding(seen, { ...seen.heads, ...pushed }, signal);
  signal.throwIfAborted();
  if (refusal) return { type: "landing.refused", ...refusal };

  // The request lists the checks, some of which may have run only now.
  const run = (await readRun(seen.id)) ?? seen;
  const opened: (Opened & { repo: RunRepo })[] = [];
  for (const destination of destinations) opened.push(await propose(run, destination, signal));

  const urls = opened.flatMap(({ url, state }) => (state !== "pushed" && url) || []);
  const { title, message } = run.landingChoices;
  for (const { repo, url, state, isNew } of opened) {
    if (!url || state === "pushed") continue;
    const others = urls.filter((other) => other !== url);
    // An older request's words may be a person's by now, so they change only when asked.
    const rewrites = isNew ? others.length > 0 : message !== undefined;
    const body = rewrites ? await bodyFor(run, repo, others) : undefined;
    if (body || (title && !isNew)) await editPullRequest(repo, url, { title, body }, signal);
  }
  return { type: "landing.proposed", urls };
}

async function destinationOf(run: Run, repo: RunRepo): Promise<Destination> {
  const last = run.requests.find((request) => request.repo === repo.name);
  const remotes = await listRemotes(repo);
  const remote =
    run.landingChoices.remote ?? last?.remote ?? (await pushRemote(repo, repo.baseBranch));
  if (!remote || !remotes.includes(remote)) {
    const cause = remote ? `has no remote named ${remote}` : "has no remote that git would push to";
    const advice = remotes.length > 0 ? `Choose from: ${remotes.join(", ")}.` : "Add one first.";
    throw new GitError(`${repo.label} ${cause}. ${advice}`);
  }
  const branch = run.landingChoices.branch ?? last?.branch ?? repo.branch;
  await requireBranchName(repo, branch);
  const earlier = last?.remote === remote && last.branch === branch ? last : undefined;
  const result = headOf(run.heads, repo.name);
  // On top of an earlier record, so that a push with nothing new to say changes nothing.
  const onto = earlier?.result === result ? earlier.head : result;
  const head = (repo.name === CURRENT_REPO && (await withPlanRecord(run, onto))) || result;
  return { repo, remote, branch, head, base: await baseOfRequest(run, repo, remote), earlier };
}

/** The result of a run that this one started from is on the host only once pushed, under any name. */
async function baseOfRequest(run: Run, repo: RunRepo, remote: string): Promise<string | null> {
  const parent = await parentOf(run, repo);
  if (!parent) return repo.baseBranch;
  const pushed = parent.requests.find((request) => request.repo === CURRENT_REPO);
  if (pushed) return pushed.branch;
  if (await readRef(repo, `refs/remotes/${remote}/${repo.baseBranch}`)) return repo.baseBranch;
  throw new GitError(
    `This run started from ${parent.id}, whose result is not on ${remote}, so a request has nothing to be merged into. Open the pull request of ${parent.id} first, or land it.`,
  );
}

async function propose(
  run: Run,
  { repo, remote, branch, head, base, earlier }: Destination,
  signal: AbortSignal,
): Promise<Opened & { repo: RunRepo }> {
  const result = headOf(run.heads, repo.name);
  // At once, so that a refusal further on cannot lose track of what was pushed.
  const remember = ({ url, state }: Pick<PullRequest, "url" | "state">): Promise<Run> => {
    const request = {
      repo: repo.name,
      remote,
      branch,
      head,
      url,
      state,
      ...(result !== head && { result }),
    };
    return append(run.id, () => ({ by: "runner", event: { type: "request.changed", request } }));
  };
  const known = earlier?.state !== "pushed" && earlier?.url;
  const state = known && ((await requestState(repo, known, signal)) ?? earlier.state);
  const standing =
    state === "open" || state === "draft" || (state === "merged" && earlier?.head === head);
  const kept = known && standing ? { url: known, state } : null;

  if (kept?.state !== "merged") {
    await moveBranch(repo, repo.branch, result, result);
    const mayContinue = earlier !== undefined || branch === repo.branch;
    await push(repo, { remote, branch, head, earlier: earlier?.head, mayContinue }, signal);
  }
  await remember(kept ?? { url: null, state: "pushed" });
  if (kept) return { ...kept, repo, isNew: false };

  const source = await hostedAt(repo, remote, "push");
  const upstream = await hostedAt(repo, await baseRemote(repo, repo.baseBranch, remote), "fetch");
  const isFork = source && upstream?.host === source.host && upstream.path !== source.path;
  const request = {
    ...(isFork ? { target: upstream, fork: source } : { target: source, fork: null }),
    branch,
    base,
    title: run.landingChoices.title ?? requestTitle(run),
    body: await bodyFor(run, repo, []),
    draft: run.landingChoices.draft ?? false,
  };
  const opened = await openPullRequest(repo, request, signal);
  await remember(opened);
  return { ...opened, repo };
}

async function bodyFor(run: Run, repo: RunRepo, others: string[]): Promise<string> {
  const links = others.map((url) => `- ${url}`).join("\n");
  const parts = [
    run.landingChoices.message,
    links && `Merge together with:\n${links}`,
    pullRequestBody(run),
  ];
  return withinTemplate(
    parts.filter(Boolean).join("\n\n"),
    await requestTemplate(repo, headOf(basesOf(run), repo.name)),
  );
}
