// A job travels through git, so Temporal never holds a brief or a command, and reaching Temporal
// is not enough to make a worker run one.
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { worktreeOf } from "../attempt/site";
import {
  deleteRemoteRefs,
  fetchRefs,
  listRemoteRefs,
  pushRefs,
  readParcel,
  writeParcel,
  type Link,
  type RefAt,
} from "../git/transport";
import { CURRENT_REPO } from "../plan/plan";
import type { Claim } from "./collect";
import { attemptRefs, JOB_FILE, undeliveredRef, type Job, type Ticket } from "./protocol";
import { forAnyMachine, forThisMachine } from "./sandbox";

/** A job as a worker has it. */
export interface TakenJob extends Job {
  ticket: Ticket;
  /** The run wants a result for as long as the git remote holds this. */
  posting: RefAt;
}

function linkOf({ site, remote }: Claim): Link {
  return { repo: worktreeOf(site, CURRENT_REPO).repo, remote };
}

export async function postJob(claim: Claim): Promise<void> {
  const { ticket, spec, site } = claim;
  const repos = site.repos.map(({ name, label }) => ({ name, label }));
  const job: Job = { spec: forAnyMachine(spec), repos };
  const file = path.join(site.recordDir, JOB_FILE);
  await writeFile(file, JSON.stringify(job), { mode: 0o600 });

  const link = linkOf(claim);
  const commit = await writeParcel(link.repo, [file], "Job for a remote worker");
  await pushRefs(link, [{ ref: attemptRefs(ticket).job, commit }]);
}

export function withdrawJob(claim: Claim): Promise<void> {
  return deleteRemoteRefs(linkOf(claim), [attemptRefs(claim.ticket).job]);
}

export async function takeJob(link: Link, ticket: Ticket): Promise<TakenJob> {
  const { folder, job: ref } = attemptRefs(ticket);
  const commit = (await listRemoteRefs(link, folder)).get(ref);
  if (!commit) {
    throw new Error(
      `The job is not on its git remote ${link.remote}. ` +
        "Every machine on a queue needs the same repository as its remote.",
    );
  }
  await fetchRefs(link, [ref]);
  const { spec, repos } = JSON.parse((await readParcel(link.repo, commit, JOB_FILE)) ?? "") as Job;
  const own = { ...(await forThisMachine(spec)), ref: undeliveredRef(ticket) };
  return { spec: own, repos, ticket, posting: { ref, commit } };
}
