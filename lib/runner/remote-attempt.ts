import { setTimeout as sleep } from "node:timers/promises";
import { loadProgress, loadSpec, saveProgress, saveSpec } from "../attempt/journal";
import type { AttemptHooks } from "../attempt/run-attempt";
import { worktreeOf, type Site } from "../attempt/site";
import type { AttemptSpec } from "../attempt/spec";
import { NO_USAGE, type Usage } from "../plan/budget";
import type { Outcome } from "../plan/outcome";
import { collectResult, type Claim } from "../remote/collect";
import { followAttempt, sendTicket } from "../remote/follow";
import { postJob, withdrawJob } from "../remote/job";
import type { Ticket } from "../remote/protocol";
import { Queue, type Sighting } from "../remote/queue";
import { Transit } from "../remote/transit";
import type { Run } from "../run/run";
import type { Temporal } from "../settings/temporal";
import { attemptSite } from "../store/sites";
import { RemoteWatcher, type Known } from "./remote-watcher";
import type { Session } from "./session";

const RECHECK_MS = 500;
/** Time for a worker to reconnect, end its agent and push. */
const AFTER_OUTAGE_MS = 30_000;

/** The attempts that one runner has on other machines. */
export class RemoteAttempts {
  private static readonly ofSession = new WeakMap<Session, RemoteAttempts>();

  private readonly runKey: string;
  private readonly transit: Transit;
  private readonly lastSighting = { seenAt: 0 };
  private queue: Promise<Queue> | undefined;

  private constructor(
    private readonly session: Session,
    run: Run,
    private readonly temporal: Temporal,
  ) {
    this.runKey = `${run.id}-${run.createdAt}`;
    const links = run.proposal.repos.map((repo) => ({ repo, remote: temporal.gitRemote }));
    this.transit = new Transit(this.runKey, links);
  }

  /** `null` for a run whose attempts stay on this machine. */
  static of(session: Session, run: Run): RemoteAttempts | null {
    const { temporal } = run.proposal.settings;
    if (!temporal) return null;
    const remote = this.ofSession.get(session) ?? new RemoteAttempts(session, run, temporal);
    this.ofSession.set(session, remote);
    return remote;
  }

  connect(): Promise<Queue> {
    return (this.queue ??= Queue.connect(this.temporal));
  }

  async run(spec: AttemptSpec, site: Site, hooks: AttemptHooks): Promise<Outcome> {
    const claim = this.claim(spec, site);
    const watcher = this.watch(claim, { usage: NO_USAGE }, hooks);
    saveSpec(site.recordDir, spec);
    // The log knows before git or Temporal does, so that recovery never misses an attempt.
    await watcher.record("sent");
    return this.transit.during(async () => {
      for (const { name, from } of spec.repos) {
        await this.transit.offer({ repo: worktreeOf(site, name).repo, remote: claim.remote }, from);
      }
      await postJob(claim);
      if (hooks.signal.aborted) return undelivered({ state: "ended" }, NO_USAGE);
      await sendTicket(await this.connect(), claim.ticket, spec, watcher);
      return this.settle(claim, watcher);
    });
  }

  /**
   * Journals an outcome for each attempt that an earlier runner left on other machines. One that
   * has finished is taken as it is; one that has not is ended, and its work so far is kept.
   */
  async recall(run: Run): Promise<void> {
    const hooks = { signal: AbortSignal.abort(), onEvent: () => undefined };
    const recalls = [...run.nodes].map(async ([node, { attempts }]) => {
      const attempt = attempts.at(-1);
      if (!attempt?.remote || attempt.outcome) return;
      const site = attemptSite(run, node, attempt);
      const spec = loadSpec(site.recordDir);
      await this.transit.during(async () => {
        if (!spec || loadProgress(site.recordDir).outcome) return;
        const claim = this.claim(spec, site);
        const watcher = this.watch(claim, attempt, hooks);
        watcher.wasBlind = true;
        await this.settle(claim, watcher);
      });
    });
    await Promise.all(recalls);
  }

  /** Whatever Temporal says became of an attempt, a result on the git remote is what counts. */
  private async settle(claim: Claim, watcher: RemoteWatcher): Promise<Outcome> {
    const last = await followAttempt(await this.connect(), claim.ticket, watcher);

    // After an outage Temporal gives up on workers that are well. They hear so, and deliver.
    const mayBeWell = last.state === "lost" && watcher.wasBlind && watcher.machine;
    const deadline = Date.now() + (mayBeWell ? AFTER_OUTAGE_MS : 0);
    let delivered = await collectResult(claim);
    while (!delivered && Date.now() < deadline) {
      await sleep(RECHECK_MS);
      delivered = await collectResult(claim);
    }
    if (!delivered && last.state === "lost") {
      // From here on its push is refused, and its work stays in its own clone.
      await withdrawJob(claim);
      delivered = await collectResult(claim);
      if (!delivered && watcher.machine) await watcher.record("lost");
    }

    const outcome = delivered ?? undelivered(last, watcher.usage);
    const usage = atLeast(outcome.usage, watcher.usage);
    // Never `ready`: no worktree here is this attempt's, so none can be read as its work.
    saveProgress(claim.site.recordDir, { ready: false, usage, outcome: { ...outcome, usage } });
    return { ...outcome, usage };
  }

  private claim(spec: AttemptSpec, site: Site): Claim {
    const ticket: Ticket = { runKey: this.runKey, node: spec.node, attempt: spec.attempt };
    return { ticket, spec, site, remote: this.temporal.gitRemote };
  }

  private watch({ ticket }: Claim, known: Known, hooks: AttemptHooks): RemoteWatcher {
    return new RemoteWatcher(this.session, this.lastSighting, ticket, known, hooks);
  }
}

/** A stopped attempt leaves its node to the scheduler, which starts another if the budget allows. */
function undelivered({ receipt, machine }: Sighting, lastSeen: Usage): Outcome {
  const nothing = { usage: receipt?.usage ?? lastSeen, notes: [], commands: [] };
  if (!receipt) return { ...nothing, end: { kind: "stopped" } };
  const problem = receipt.problem ?? "Its result is not on this machine's git remote.";
  const message = `On ${machine ?? "the remote worker"}: ${problem}`;
  return { ...nothing, end: { kind: "failed", cause: "remote", message } };
}

/** What was once reported as spent stays spent. */
function atLeast(usage: Usage, seen: Usage): Usage {
  const most = (key: "calls" | "tokens" | "usd"): number | null =>
    seen[key] === null ? usage[key] : Math.max(usage[key] ?? 0, seen[key]);
  return { calls: most("calls"), tokens: most("tokens"), usd: most("usd"), ms: usage.ms };
}
