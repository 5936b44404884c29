import { readdir, rename } from "node:fs/promises";
import path from "node:path";
import { settleLanding } from "../git/land-all";
import { removeSquashFolder } from "../git/squash";
import { identify, isAlive } from "../process/identity";
import { endLeftovers } from "../process/leftovers";
import type { Run } from "../run/run";
import { runFolder } from "./paths";

const JOURNAL = /^landing-(\d+)-(.+)\.json$/;

/** Named for the process that may act on it. */
export function landingJournal(run: Run): string {
  const { pid, startedAt } = identify(process.pid);
  return path.join(runFolder(run.id), `landing-${pid}-${encodeURIComponent(startedAt)}.json`);
}

export function landerTag({ landing }: Run): string {
  return `lander:${landing?.pid}@${landing?.startedAt}`;
}

const recoveries = new Map<string, Promise<boolean>>();

/** Clears up after a lander that died. False while another process is doing so. */
export function recoverLanding(run: Run): Promise<boolean> {
  const recovery = recoveries.get(run.id) ?? recover(run).finally(() => recoveries.delete(run.id));
  recoveries.set(run.id, recovery);
  return recovery;
}

async function recover(run: Run): Promise<boolean> {
  if (run.landing?.pid !== process.pid) await endLeftovers(landerTag(run));
  const own = landingJournal(run);
  for (const name of await readdir(runFolder(run.id)).catch(() => [])) {
    const [, pid, startedAt] = JOURNAL.exec(name) ?? [];
    if (!pid || !startedAt) continue;
    const file = path.join(runFolder(run.id), name);
    const holder = { pid: Number(pid), startedAt: decodeURIComponent(startedAt) };
    if (file !== own && isAlive(holder)) return false;
    const taken = await rename(file, own).then(
      () => true,
      () => false,
    );
    if (!taken) return false;
    await settleLanding(own).catch(async (error: unknown) => {
      // For whoever tries next, while this process lives on.
      await rename(own, path.join(runFolder(run.id), "landing-0-left.json"));
      throw error;
    });
  }
  for (const repo of run.proposal.repos) await removeSquashFolder(repo, run.id);
  return true;
}
