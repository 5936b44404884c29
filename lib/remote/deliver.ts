import { readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { worktreeOf, type Site } from "../attempt/site";
import { deleteRef } from "../git/refs";
import { pushRefs, writeParcel, type Link, type RefAt } from "../git/transport";
import type { Outcome } from "../plan/outcome";
import { CURRENT_REPO } from "../plan/plan";
import type { TakenJob } from "./job";
import { attemptRefs, baseRef, COMMAND_LOG, OUTCOME_FILE, TRANSCRIPT_FILE } from "./protocol";

const RETRY_AFTER_MS = [1_000, 5_000, 20_000];

/** Pushes an attempt's work, then its record, whose presence says that all of it has arrived. */
export async function deliver(
  job: TakenJob,
  site: Site,
  remote: string,
  outcome: Outcome,
): Promise<void> {
  const { work = [], ...reported } = outcome;
  const refs = attemptRefs(job.ticket);
  const record = { ref: refs.record, commit: await packRecord(site, reported) };
  const others = job.spec.repos.filter(({ name }) => name !== CURRENT_REPO);
  const current = job.spec.repos.filter(({ name }) => name === CURRENT_REPO);

  for (const { name, from } of [...others, ...current]) {
    const own = work
      .filter(({ repo }) => repo === name)
      .map(({ commit }) => ({ ref: refs.work, commit }));
    const link = { repo: worktreeOf(site, name).repo, remote };
    if (name === CURRENT_REPO) await pushWhileWanted(link, [...own, record], job.posting);
    else await pushWhileWanted(link, own, baseRef(job.ticket.runKey, from));
  }
  await Promise.all(work.map(({ repo, ref }) => deleteRef(worktreeOf(site, repo).repo, ref)));
}

async function packRecord(site: Site, outcome: Outcome): Promise<string> {
  await writeFile(path.join(site.recordDir, OUTCOME_FILE), JSON.stringify(outcome));
  const files = (await readdir(site.recordDir))
    .filter((name) => [OUTCOME_FILE, TRANSCRIPT_FILE].includes(name) || COMMAND_LOG.test(name))
    .map((name) => path.join(site.recordDir, name));
  return writeParcel(worktreeOf(site, CURRENT_REPO).repo, files, "Record of a remote attempt");
}

/** Once the runner has removed `wanted`, nobody would read a result or clean up after it. */
async function pushWhileWanted(link: Link, refs: RefAt[], wanted: RefAt): Promise<void> {
  for (const pause of [...RETRY_AFTER_MS, null]) {
    try {
      return await pushRefs(link, refs, wanted);
    } catch (cause) {
      if (String(cause).includes("stale info")) {
        throw new Error("The run no longer waits for this result.", { cause });
      }
      if (pause === null) throw cause;
      await sleep(pause);
    }
  }
}
