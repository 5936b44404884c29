import { setMaxListeners } from "node:events";
import path from "node:path";
import { untilSlotIsTaken } from "../attempt/workspace";
import { describeCheckoutChanges, fingerprintCheckout } from "../git/checkout";
import { GitStopped, stopGitCommands, tagGitCommands } from "../git/git";
import { refuseCheckedOut } from "../git/refs";
import { stepsOf } from "../plan/design/authored-step";
import type { RunEvent } from "../run/events";
import { currentStage, nodeRun, type Run } from "../run/run";
import { schedule, type Action } from "../run/scheduler";
import { readRun } from "../store/run-log";
import { processTag } from "../store/sites";
import { untilNobodyRetires } from "../store/work-folder";
import { applyAddition, checkAdditions, layOutConflict } from "./adding";
import { blameStage } from "./blaming";
import { checkBaseline, checkStage } from "./checking";
import { inspectSteps } from "./design/steps";
import { remoteFor } from "./execute";
import { inspectGate } from "./inspecting";
import { carryOut } from "./live-attempt";
import { mergeStage, publish } from "./merging";
import { reasonToSkipIntegration } from "./plan-checks";
import { prepareAtGate, prepareBeside, readySlot } from "./preparing";
import { auditWorktrees, clearTheWay } from "./recovery";
import { Session } from "./session";

/** How soon a stop or a passed ceiling is noticed. */
const POLL_MS = 50;
/** How long one git command may take once a person has asked to stop. */
const GIT_GRACE_MS = 5_000;

/** Does what the scheduler says, until the run needs a person. */
export class Runner {
  private readonly session: Session;
  private readonly live = new Set<Promise<void>>();
  private readonly aborter = new AbortController();
  private trouble: RunEvent | null = null;
  private wake: () => void = () => undefined;
  /** Attempts whose worker has not ended yet. */
  private working = 0;
  private checkouts: Record<string, string>[] | null = null;

  constructor(private readonly id: string) {
    this.session = new Session(id);
    setMaxListeners(0, this.aborter.signal);
  }

  /** The run as this runner left it, or `null` if another runner was chosen for it. */
  async drive(): Promise<Run | null> {
    const first = await readRun(this.id);
    if (!first || !this.session.owns(first)) return null;

    tagGitCommands(processTag(first));
    const watcher = setInterval(() => void this.watch(), POLL_MS);
    try {
      await untilNobodyRetires(this.id);
      if (first.branchCheckDue) await clearTheWay(first);
      await this.loop();
    } catch (error) {
      this.fail(error);
    }
    clearInterval(watcher);
    await Promise.all(this.live);
    return this.trouble ? this.session.record(this.trouble) : readRun(this.id);
  }

  /** After `drive`. The run needs nothing of this, so no failure in it is the run's. */
  async useTheWait(run: Run): Promise<void> {
    await prepareAtGate(run, this.aborter.signal).catch(console.error);
  }

  /** Ends all work and saves it, leaving the run ready to resume. */
  halt(state: "stopped" | "interrupted" | "blocked", reason: string): void {
    this.trouble ??= { type: "run.halted", state, reason };
    if (state === "interrupted") stopGitCommands(GIT_GRACE_MS);
    this.aborter.abort();
    this.wake();
  }

  fail(error: unknown): void {
    console.error(error);
    if (error instanceof GitStopped)
      return this.halt("stopped", `Stopped on request. ${error.message}`);
    this.halt("blocked", error instanceof Error ? error.message : String(error));
  }

  private async loop(): Promise<void> {
    while (!this.trouble) {
      const woken = new Promise<void>((resolve) => (this.wake = resolve));
      const run = await readRun(this.id);
      const next = run && this.session.owns(run) && schedule(run);
      if (!run || !next || next.state !== "running") return;
      const { action } = next;
      if (action.kind === "abort") this.aborter.abort();
      // By the clock and not by a timer, which stands still while the machine sleeps.
      const isEarly = action.kind === "wait-for-limit" && Date.now() < action.until;
      if (action.kind === "wait" || action.kind === "abort" || isEarly) await woken;
      else await this.perform(run, action);
    }
  }

  private async watch(): Promise<void> {
    const run = await readRun(this.id).catch(() => null);
    if (run?.stopRequested) stopGitCommands(GIT_GRACE_MS);
    if (run && (run.stopRequested || !this.session.owns(run))) this.aborter.abort();
    if (run) this.session.show(run);
    this.wake();
  }

  private async perform(run: Run, action: Action): Promise<unknown> {
    const { signal } = this.aborter;
    // A check that a stop cut short has no result.
    const unlessAborted = (event: RunEvent): unknown =>
      signal.aborted || this.session.record(event);

    switch (action.kind) {
      case "record":
        // Decided again at the write, since a worker or a person may have come between.
        return this.session.record((now) => {
          const due = schedule(now);
          return due.state === "running" && due.action.kind === "record" ? due.action.event : null;
        });
      case "wait-for-limit":
        return this.session.record({ type: "limit.reset", nodes: action.nodes });
      case "inspect-gate":
        return this.session.record(await inspectGate(run, action.stage));
      case "audit":
        return auditWorktrees(this.session, run);
      case "move-branch":
        return this.session.record(await publish(run));
      case "add":
        return unlessAborted(
          await layOutConflict(run, await applyAddition(run, action.addition), signal),
        );
      case "check-additions":
        return unlessAborted(await checkAdditions(run, signal));
      case "baseline":
        return unlessAborted(await prepareBeside(run, checkBaseline(run, signal), signal));
      case "inspect-steps":
        return this.session.record(inspectSteps(run));
      case "start":
        return this.start(run, action);
      case "merge":
        return this.session.record(
          await layOutConflict(run, await mergeStage(run, action.stage), signal),
        );
      case "check":
        return unlessAborted(await checkStage(run, action.stage, signal));
      case "blame":
        return unlessAborted(await blameStage(run, action.stage, action.failed, signal));
    }
  }

  /** The attempt is in the log before its worker exists. */
  private async start(seen: Run, action: Extract<Action, { kind: "start" }>): Promise<unknown> {
    const asked = nodeRun(seen, action.node.id).request;
    const reason = !asked && (await reasonToSkipIntegration(seen, action.stage, action.node));
    if (reason) return this.session.record({ type: "node.skipped", node: action.node.id, reason });

    // Otherwise the wave would be paid for, and then could not reach the branch.
    if (this.live.size === 0) {
      await Promise.all(
        seen.proposal.repos.map((repo) =>
          refuseCheckedOut(repo, repo.branch, seen.published?.[repo.name]),
        ),
      );
    }
    if (seen.proposal.settings.sandbox.level !== "confined") {
      this.checkouts ??= await Promise.all(seen.proposal.repos.map(fingerprintCheckout));
    }
    // Before the attempt is recorded, so that a wrong address costs no dispatch.
    await remoteFor(this.session, seen, action.node.id)?.connect();
    const { node } = action;
    const ready = readySlot(seen, node);
    const slot = ready ?? action.slot;
    const attempt = nodeRun(seen, node.id).attempts.length + 1;
    const run = await this.session.record((now) => {
      const next = schedule(now);
      const stillDue = next.state === "running" && next.action.kind === "start";
      return stillDue ? { type: "attempt.started", node: node.id, attempt, slot } : null;
    });
    if (nodeRun(run, node.id).attempts.length < attempt) return;

    const beforeFinish = (): Promise<void> => this.compareCheckouts(run);
    const work = carryOut(this.session, { ...action, slot, run, beforeFinish }, this.aborter.signal)
      .catch((error: unknown) => this.fail(error))
      .finally(() => {
        this.live.delete(work);
        this.wake();
      });
    this.live.add(work);
    this.working += 1;
    if (ready !== undefined) await untilSlotIsTaken();
  }

  /** Without the sandbox, a write to the user's checkout can only be noticed afterwards. */
  private async compareCheckouts(run: Run): Promise<void> {
    const before = this.checkouts;
    if (--this.working > 0 || !before) return;
    const after = await Promise.all(run.proposal.repos.map(fingerprintCheckout));
    const changes = after
      .flatMap((now, index) => describeCheckoutChanges(before[index] ?? {}, now))
      .filter((name) => !isRunsOwn(run, name));
    const stage = currentStage(run)?.key;
    this.checkouts = after;
    if (stage && changes.length > 0) {
      await this.session.record({ type: "checkout.changed", stage, changes });
    }
  }
}

/** The run itself moves its result branch and fills the steps folder. */
function isRunsOwn({ proposal: { plan, repos } }: Run, name: string): boolean {
  return (
    name === `refs/heads/${repos[0].branch}` ||
    stepsOf(plan).some((step) => path.dirname(step.path) === path.dirname(name))
  );
}
