import { git } from "../git/git";
import { requestState } from "../git/pull-request";
import { baseRemote } from "../git/remotes";
import { isAncestor } from "../git/repository";
import type { RunEvent } from "../run/events";
import type { PullRequest } from "../run/landing";
import type { RunRepo } from "../run/proposal";
import { isMerged } from "../run/requests";
import type { Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { recordOnDisk } from "../store/plan-record";
import { append } from "../store/run-log";
import { loadRun } from "../store/runs";
import { tickOnDisk } from "../store/tick-on-disk";
import { retireWorkspace } from "../store/workspace";

const PATIENCE_MS = 5_000;
const QUIET_MS = 60_000;

const askedAt = new Map<string, number>();

function awaitsMerge(run: Run): boolean {
  return run.requests.length > 0 && !run.landing && ["done", "ended"].includes(schedule(run).state);
}

/** Learns what became of a run's pull requests. Where the host cannot be asked, nothing changes. */
export async function followRequests(run: Run): Promise<Run> {
  if (!awaitsMerge(run)) return run;
  const record = (choose: (now: Run) => RunEvent | false): Promise<Run> =>
    append(run.id, (now) => {
      const event = awaitsMerge(now) && choose(now);
      return event ? { by: "runner", event } : null;
    });

  for (const request of run.requests.filter(({ state }) => state !== "merged")) {
    const repo = run.proposal.repos.find(({ name }) => name === request.repo);
    const state = repo && (await stateOf(repo, request).catch(() => null));
    if (!state || state === request.state) continue;
    const url = request.state === "pushed" ? null : request.url;
    const event = { type: "request.changed", request: { ...request, url, state } } as const;
    await record((now) => JSON.stringify(now.requests).includes(JSON.stringify(request)) && event);
  }
  const latest = await loadRun(run.id);
  let unticked: string[] | undefined;
  if (awaitsMerge(latest) && isMerged(latest)) {
    unticked = await tickOnDisk(latest).catch((error: unknown) => void console.error(error));
    if (!latest.requests.some(({ result }) => result))
      await recordOnDisk(latest).catch(console.error);
  }
  const after = await record(
    (now) => isMerged(now) && { type: "run.landed", heads: now.heads, squash: false, unticked },
  );
  if (!after.closed) return after;
  await retireWorkspace(after).catch(console.error);
  return loadRun(run.id);
}

async function stateOf(repo: RunRepo, request: PullRequest): Promise<PullRequest["state"] | null> {
  if (request.url && request.state !== "pushed") {
    return requestState(repo, request.url, AbortSignal.timeout(PATIENCE_MS));
  }
  // With no program to ask, what the user has fetched is all there is to go by.
  const remote = await baseRemote(repo, repo.baseBranch, request.remote);
  const args = ["rev-parse", "--verify", `refs/remotes/${remote}/${repo.baseBranch ?? "HEAD"}`];
  return (await isAncestor(repo, request.head, await git(args, { cwd: repo.dir })))
    ? "merged"
    : null;
}

/** For pages, which never wait for a host, and are drawn again when the run changes. */
export function followRequestsSoon(id: string): void {
  if (Date.now() - (askedAt.get(id) ?? 0) < QUIET_MS) return;
  askedAt.set(id, Date.now());
  loadRun(id).then(followRequests).catch(console.error);
}

export function keepFollowingRequests(id: string, until: AbortSignal): void {
  if (until.aborted) return;
  followRequestsSoon(id);
  const timer = setInterval(() => followRequestsSoon(id), QUIET_MS / 4).unref();
  until.addEventListener("abort", () => clearInterval(timer));
}
