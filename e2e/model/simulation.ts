import { readPlan } from "../../lib/formats/read-plan";
import { affectedNodes } from "../../lib/run/amendment";
import { decide } from "../../lib/run/decisions";
import { entrySchema } from "../../lib/run/events";
import { fold } from "../../lib/run/fold";
import { nodeRun, runStages } from "../../lib/run/run";
import { schedule } from "../../lib/run/scheduler";
import { remainingFor } from "../../lib/run/ceilings";

/** Small and seedable; a failing seed replays exactly. */
export function dice(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const below = (limit) => Math.floor(next() * limit);
  return { below, chance: (odds) => next() < odds, pick: (items) => items[below(items.length)] };
}

const FILES = [..."abcdefgh"];

function randomProposal(random) {
  const tasks = Array.from({ length: 2 + random.below(5) }, (_, index) => ({
    name: `n${index}`,
    task: "Work.",
    files: [random.pick(FILES)],
    deps: index > 0 && random.chance(0.4) ? [`n${random.below(index)}`] : [],
  }));
  const { plan } = readPlan(JSON.stringify({ sprint_name: "model", tasks, checks: ["check"] }));
  return {
    hash: "h0",
    plan,
    budget: {
      maxWorkers: 1 + random.below(3),
      maxCalls: 4 + random.below(12),
      maxMinutes: 10,
      maxWaves: 9,
      maxUsd: random.chance(0.5) ? 2 + random.below(8) : null,
      maxTokens: null,
      maxDispatches: random.chance(0.3) ? 3 + random.below(8) : null,
    },
    settings: {
      worker: { kind: "command" },
      setup: [],
      copy: [],
      sandbox: { level: "off", caches: [] },
      stallMinutes: 1,
    },
    repos: [
      {
        name: ".",
        label: "r",
        dir: "/r",
        gitDir: "/r/.git",
        base: "base",
        baseSubject: "",
        baseBranch: "main",
        branch: "w",
      },
    ],
    source: { file: "/plan", text: "" },
    config: {},
    flags: {},
    warnings: [],
  };
}

/** A person, a runner, workers and crashes, all acting at random on the real fold and scheduler. */
export class Simulation {
  entries = [];
  commits = 0;

  /** `observe(before, event, after)` sees every event. */
  constructor(seed, observe) {
    this.random = dice(seed);
    this.observe = observe;
    this.record({ type: "run.created", proposal: randomProposal(this.random) });
  }

  record(event) {
    const entry = entrySchema.parse({ v: 1, at: this.entries.length, by: "cli", event });
    const before = this.run;
    this.entries.push(entry);
    this.run = fold("run", [entry], before);
    if (before) this.observe(before, entry.event, this.run);
  }

  step() {
    const next = schedule(this.run);
    if (next.state !== "running" || this.random.chance(0.04)) return this.decideAtRandom();
    if (this.random.chance(0.03))
      return this.record({ type: "run.halted", state: "interrupted", reason: "crash" });
    if (this.live().length > 0 && this.random.chance(0.3)) return this.work();
    this.perform(next.action);
  }

  live() {
    return [...this.run.nodes].filter(([, { state }]) => state === "running").map(([id]) => id);
  }

  perform(action, { calm = false } = {}) {
    const stage = action.stage?.key;
    const results = (failing) =>
      this.run.proposal.plan.checks.map(({ id, command, repo, required }) => {
        const exit = !calm && this.random.chance(failing) ? 1 : 0;
        return { id, command, repo, required, exit, ms: 1, tail: "" };
      });
    switch (action.kind) {
      case "record":
        return this.record(action.event);
      case "wait":
        return calm ? this.finish(this.live()[0], { kind: "finished" }, { calm }) : this.work();
      case "abort":
        return this.finish(this.live()[0], { kind: "stopped" });
      case "audit":
        return this.audit();
      case "move-branch":
        return this.record({ type: "branch.moved", heads: this.run.heads });
      case "baseline":
        return this.record({ type: "baseline.checked", results: results(0.1) });
      case "start": {
        const attempt = nodeRun(this.run, action.node.id).attempts.length + 1;
        return this.record({
          type: "attempt.started",
          node: action.node.id,
          attempt,
          slot: action.slot,
        });
      }
      case "merge":
        if (!calm && this.random.chance(0.05))
          return this.record({
            type: "wave.conflicted",
            stage,
            node: action.stage.nodes[0].id,
            paths: ["x"],
          });
        return this.record({ type: "wave.merged", stage, heads: { ".": `c${++this.commits}` } });
      case "check":
        return this.record({
          type: "wave.checked",
          stage,
          heads: this.run.stages.get(stage).merge.heads,
          results: results(0.2),
        });
      case "blame":
        return this.record({
          type: "wave.blamed",
          stage,
          blame: { check: "check", nodes: [], runs: 0 },
        });
      default:
        throw new Error(`The simulation does not know the action ${action.kind}.`);
    }
  }

  work() {
    const node = this.random.pick(this.live());
    const record = nodeRun(this.run, node);
    const { usage, number } = record.attempts.at(-1);
    if (this.random.chance(0.5)) {
      if (remainingFor(this.run, record).calls === 0)
        return this.finish(node, { kind: "over-budget", ceiling: "calls" });
      const spent = { ...usage, calls: (usage.calls ?? 0) + 1, usd: (usage.usd ?? 0) + 0.5 };
      return this.record({ type: "attempt.spent", node, attempt: number, usage: spent });
    }
    const failed = { kind: "failed", cause: this.random.pick(["task", "login"]), message: "No." };
    this.finish(node, this.random.chance(0.15) ? failed : { kind: "finished" });
  }

  finish(node, end, { calm = false } = {}) {
    const { usage, number } = nodeRun(this.run, node).attempts.at(-1);
    const owned = this.run.proposal.plan.nodes
      .find(({ id }) => id === node)
      .owns.map(({ path }) => path);
    const paths = [
      ...new Set([
        ...owned,
        ...(!calm && this.random.chance(0.15) ? [this.random.pick(FILES)] : []),
      ]),
    ];
    const changes = paths.map((path) => ({ path, status: "M", mode: "100644" }));
    const work = [
      {
        repo: ".",
        start: "s",
        commit: `c${++this.commits}`,
        ref: `refs/${node}/${number}`,
        changes,
      },
    ];
    const report =
      end.kind === "failed"
        ? { status: "partial", failure_type: this.random.pick(["transient", "escalate"]) }
        : undefined;
    this.record({
      type: "attempt.finished",
      node,
      attempt: number,
      outcome: { end, usage, work, report, notes: [], commands: [] },
    });
  }

  audit() {
    for (const [node, { attempts }] of this.run.nodes) {
      if (attempts.length > 0 && !attempts.at(-1).outcome)
        this.finish(node, { kind: this.random.pick(["stopped", "finished"]) });
    }
    const edits = [...this.run.nodes].flatMap(([node, { discarding, work }]) => {
      const kept = ({ path }) => !discarding.some((dropped) => dropped.path === path);
      return discarding.length === 0
        ? []
        : {
            node,
            byHand: false,
            work: work.map((own) => ({ ...own, changes: own.changes.filter(kept) })),
          };
    });
    this.record({ type: "worktrees.audited", edits });
  }

  decideAtRandom() {
    const { random, run } = this;
    const { id: node } = random.pick(runStages(run).flatMap(({ nodes }) => nodes));
    const paths = random.chance(0.8)
      ? nodeRun(run, node).outside
      : [{ repo: ".", path: random.pick(FILES) }];
    const common = [
      { kind: "approve" },
      { kind: "continue" },
      { kind: "resume", waiveBaseline: random.chance(0.5) },
      { kind: "grant", node, paths },
    ];
    const rare = [
      { kind: "stop" },
      { kind: "retry", retries: [{ node }] },
      { kind: "drop", node, paths },
      { kind: "rewind", wave: random.below(3) },
      this.amendment(node),
    ];
    const final = [
      { kind: "end" },
      { kind: "reject" },
      { kind: "land", process: { pid: 1, startedAt: "" } },
    ];
    this.decide(random.pick(random.chance(0.6) ? common : random.chance(0.9) ? rare : final));
  }

  amendment(reworded) {
    const { proposal } = this.run;
    const { maxCalls, maxUsd, maxDispatches } = proposal.budget;
    const budget = {
      ...proposal.budget,
      maxCalls: maxCalls + 5,
      maxUsd: maxUsd && maxUsd + 3,
      maxDispatches: maxDispatches && maxDispatches + 3,
    };
    const reword = (node) =>
      node.id === reworded && this.random.chance(0.4) ? { ...node, task: `${node.task}!` } : node;
    const plan = { ...proposal.plan, nodes: proposal.plan.nodes.map(reword) };
    const rerun = affectedNodes(this.run, plan).map(({ node }) => node);
    return {
      kind: "amend",
      proposal: { ...proposal, plan, budget, hash: `h${this.entries.length}` },
      rerun,
    };
  }

  decide(decision) {
    const event = decide(this.run, decision);
    if (event.refused) return false;
    this.record(event);
    if (decision.kind === "land")
      this.record({ type: "run.landed", heads: this.run.heads, squash: false });
    return true;
  }
}
