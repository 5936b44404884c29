import path from "node:path";
import { forOtherMachines } from "../attempt/mask-ending";
import { runAttempt } from "../attempt/run-attempt";
import { worktreeOf, type Site, type SiteRepo } from "../attempt/site";
import type { AttemptSpec } from "../attempt/spec";
import { deleteRef, saveRef } from "../git/refs";
import type { Repo } from "../git/repository";
import { listSaved } from "../git/saved-list";
import { needing } from "../git/slot";
import { fetchRefs } from "../git/transport";
import { CURRENT_REPO } from "../plan/plan";
import { describeSaved, notYetKnown, type Saved } from "../plan/saved";
import { createMask } from "../process/masking";
import { deliver } from "./deliver";
import { takeJob, type TakenJob } from "./job";
import type { ProgressMeter } from "./progress";
import {
  baseRef,
  TRANSCRIPT_FILE,
  VERSION,
  type Entry,
  type Job,
  type Receipt,
  type Ticket,
} from "./protocol";
import { startRef, type Slots } from "./slots";

/** What one remote worker has to work with. */
export interface Machine {
  name: string;
  clone: Repo;
  /** The clones of a plan's other repositories, by label. */
  others: Map<string, Repo>;
  remote: string;
  slots: Slots;
  openTranscript(file: string): { write(entry: Entry): void; close(): void };
  log(line: string): void;
}

interface Hooks {
  meter: ProgressMeter;
  signal: AbortSignal;
}

/** Runs one attempt as a local one would be run, and pushes the result. Never throws. */
export async function doJob(
  machine: Machine,
  ticket: Ticket,
  version: string,
  hooks: Hooks,
): Promise<Receipt> {
  const { runKey, node, attempt } = ticket;
  const log = (news: string): void => machine.log(`${runKey} ${node}, attempt ${attempt}: ${news}`);
  const failed = (error: Error, receipt: Receipt): Receipt => {
    const problem = createMask(process.env, [])(error.message);
    log(problem);
    return { ...receipt, problem };
  };

  log("started");
  try {
    if (version !== VERSION) {
      throw new Error(`The run uses Wavegate ${version}, and this worker ${VERSION}.`);
    }
    const job = await takeJob({ repo: machine.clone, remote: machine.remote }, ticket);
    const { spec } = job;
    const repos = job.repos.map((repo) => locate(machine, repo));
    await Promise.all(repos.map((repo) => fetchBase(machine, job, repo)));

    return await machine.slots.lend(repos, async (site) => {
      const outcome = await attemptInClone(machine, spec, site, hooks);
      const receipt = { usage: outcome.usage };
      try {
        await deliver(job, site, machine.remote, forOtherMachines(outcome, spec));
        log(outcome.end.kind);
        return receipt;
      } catch (error) {
        const kept = outcome.work ? ` Its work is kept in that clone, under ${spec.ref}.` : "";
        return failed(new Error(`${(error as Error).message}${kept}`), receipt);
      }
    });
  } catch (error) {
    return failed(error as Error, { usage: hooks.meter.read().usage });
  }
}

function locate({ clone, others }: Machine, { name, label }: Job["repos"][number]): SiteRepo {
  if (label !== path.basename(label) || label === "..") {
    throw new Error(`"${label}" cannot be the name of a worktree's folder.`);
  }
  const repo = name === CURRENT_REPO ? clone : others.get(label);
  if (repo) return { ...repo, name, label };
  throw new Error(`It has no clone of ${label}. Start it with --repo ${label}=DIR.`);
}

/** Even if the clone has it: a wrong remote must show before an agent is paid. */
async function fetchBase({ remote }: Machine, job: TakenJob, repo: SiteRepo): Promise<void> {
  const from = job.spec.repos.find(({ name }) => name === repo.name)?.from;
  if (from) await fetchRefs({ repo, remote }, [baseRef(job.ticket.runKey, from).ref]);
}

/** Only the work travels. What else the worktree held stays on this machine, and the run is told. */
async function attemptInClone(
  machine: Machine,
  spec: AttemptSpec,
  site: Site,
  hooks: Hooks,
): ReturnType<typeof runAttempt> {
  const saved = (): Saved[] => (site.keeping ? listSaved(site.keeping) : []);
  const known = saved();
  // A fetch writes no ref, so git would be free to collect the commits that it brought.
  const held = startRef(site);
  const starts = spec.repos.map(({ name, from }) => ({ repo: worktreeOf(site, name).repo, from }));
  await Promise.all(starts.map(({ repo, from }) => saveRef(repo, held, from)));
  const repos = needing(site.repos, [...spec.owns, ...spec.granted]);
  const outcome = await attemptWithTranscript(machine, spec, { ...site, repos }, hooks);
  await Promise.all(starts.map(({ repo }) => deleteRef(repo, held)));
  const notes = notYetKnown(known, saved()).map(
    (item) => `On ${machine.name}: ${describeSaved(item)}`,
  );
  return { ...outcome, notes: [...outcome.notes, ...notes] };
}

function attemptWithTranscript(
  machine: Machine,
  spec: AttemptSpec,
  site: Site,
  { meter, signal }: Hooks,
): ReturnType<typeof runAttempt> {
  const transcript = machine.openTranscript(path.join(site.recordDir, TRANSCRIPT_FILE));
  return runAttempt(spec, site, {
    signal,
    onEvent(event) {
      meter.note(event);
      if (event.type !== "usage") transcript.write(event);
    },
  }).finally(() => transcript.close());
}
