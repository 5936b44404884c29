// The guarantees, as things that must hold after an event. What is expected comes from the account
// and the world; the run is read only to see what Wavegate did or shows.
import assert from "node:assert/strict";
import { decide } from "../../lib/run/decisions";
import { isFinished, isWorking } from "../../lib/run/node-run";
import { nodeRun, runStages } from "../../lib/run/run";
import { statusOf } from "../../lib/run/status";
import { Account } from "./account";
import { LAND } from "./person";

const EFFECTS = /^(baseline|wave|trees|branch)\.|^attempt\.started|^run\.landed/;
const STARTS = /^attempt\.started/;
const ANY = /./;

const live = (run) => [...run.nodes].filter(([, { state }]) => state === "running");
const isBase = (heads) => Object.values(heads).every((head) => head.startsWith("base"));
const nothing = (list, what) => assert.ok(list.length === 0, `${what}: ${list.join(", ")}`);

function ancestors(plan, id, found = new Set()) {
  for (const dep of plan.nodes.find((node) => node.id === id)?.deps ?? []) {
    if (!found.has(dep)) ancestors(plan, dep, found.add(dep));
  }
  return found;
}

/** Each row: a guarantee, the events after which it is tested, and the test. */
const INVARIANTS = [
  [
    "1: only what was approved runs",
    EFFECTS,
    ({ account, before }) => {
      assert.ok(account.approved && !account.waiting, "nothing is approved");
      assert.equal(before.proposal.hash, account.approved.hash);
      assert.deepEqual(before.proposal.budget, account.approved.budget);
    },
  ],

  [
    "2: no worker starts past a ceiling",
    STARTS,
    ({ account, event, run, world, memory }) => {
      if (!isWorking(nodeRun(run, event.node))) return;
      const { maxWorkers, maxUsd, maxDispatches } = account.approved.draft.budget;
      const usd = [...world.spent.values()].reduce((sum, spent) => sum + spent.usd, 0);
      memory.dispatches = (memory.dispatches ?? 0) + 1;
      assert.ok(
        live(run).filter(([, record]) => isWorking(record)).length <= maxWorkers,
        "workers",
      );
      assert.ok(usd < (maxUsd ?? Infinity), "dollars");
      assert.ok(memory.dispatches <= (maxDispatches ?? Infinity), "dispatches");
    },
  ],

  [
    "3: what merges is owned or granted, and has one writer",
    /^wave\.merged/,
    (seen) => {
      const { account, event, run } = seen;
      const written = new Set();
      for (const { id, owns } of runStages(run).find(({ key }) => key === event.stage).nodes) {
        const record = nodeRun(run, id);
        assert.ok(isFinished(record), `${id} has not finished`);
        for (const { repo, changes } of record.state === "skipped" ? [] : record.work) {
          for (const { path } of changes) {
            const isOwn = owns.some((scope) => scope.repo === repo && scope.path === path);
            assert.ok(isOwn || account.granted.has(`${id} ${repo} ${path}`), `${id} wrote ${path}`);
            assert.ok(!written.has(`${repo} ${path}`), `${path} has two writers`);
            written.add(`${repo} ${path}`);
          }
        }
      }
    },
  ],

  [
    "3: a worktree has one attempt, whose work is saved first",
    STARTS,
    ({ before, event }) => {
      for (const [id, { attempts, state }] of before.nodes) {
        const last = attempts.at(-1);
        assert.ok(!last || last.outcome || (state === "running" && last.slot !== event.slot), id);
      }
    },
  ],

  [
    "4: nothing starts behind a gate until a person goes on",
    STARTS,
    ({ account, event }) => {
      const { plan } = account.approved;
      const before = ancestors(plan, event.node.replace(/:\d+$/, ""));
      for (const gate of plan.nodes.filter(
        ({ id, kind }) => kind === "human-gate" && before.has(id),
      )) {
        const { when } = gate;
        if (when && account.answers.get(when.node)?.[when.field] !== when.equals) continue;
        const unseen = (id) => (account.started.get(id) ?? -1) > account.continuedAt;
        nothing([...ancestors(plan, gate.id)].filter(unseen), `nobody saw, at ${gate.id}`);
      }
    },
  ],

  [
    "4: a wave's gate opens only on checked trees",
    /^run\.continued/,
    ({ account, event, run }) => {
      if (!event.stage.startsWith("wave-")) return;
      nothing(account.unmet(run.heads, account.destinationOf(event.stage)), "not passed");
    },
  ],

  [
    "4: the result branch holds only what once passed",
    ANY,
    ({ account, event, memory }) => {
      memory.green ??= new Set();
      if (event.type === "wave.checked" || event.type === "run.approved") {
        for (const { heads, stage } of account.merges) {
          if (account.unmet(heads, account.destinationOf(stage)).length === 0)
            memory.green.add(JSON.stringify(heads));
        }
      }
      if (event.type !== "branch.moved" || isBase(event.heads)) return;
      assert.ok(memory.green.has(JSON.stringify(event.heads)), "these trees never did");
    },
  ],

  [
    "4: a run that is done has passed every check",
    ANY,
    ({ account, next, run }) => {
      if (next.state === "done") nothing(account.unmet(run.heads), "not passed");
    },
  ],

  [
    "4: what lands was checked",
    /^run\.landed/,
    ({ account, event, before }) => {
      assert.ok(before.landing, "nobody asked for it");
      nothing(account.unmet(event.heads), "not passed");
    },
  ],

  [
    "4: nothing that was dropped lands",
    /^run\.landed/,
    ({ account, event, world }) => {
      const files = Object.values(event.heads).flatMap((head) =>
        Object.entries(world.at(head).files),
      );
      const dropped = files.filter(([, contents]) => account.dropped.has(contents));
      nothing(
        dropped.map(([path]) => path),
        "dropped",
      );
    },
  ],

  [
    "5: finished work is not paid for twice",
    STARTS,
    ({ account, event, run }) => {
      const finishedAt = account.finished.get(event.node);
      if (!finishedAt || !isWorking(nodeRun(run, event.node))) return;
      // A step that fails its verification goes back to its author, and a review ages with its tree.
      if (event.node.endsWith(":author")) return;
      assert.ok(event.node === "review" && account.revisedAt > finishedAt, event.node);
    },
  ],

  [
    "7: the status shows what workers reported, and no zero for unknown",
    ANY,
    (seen) => {
      const { event, next, run, world } = seen;
      if (next.state === "running" && event.type !== "attempt.spent") return;
      const status = statusOf(run);
      for (const { id, state, calls, usd } of status.nodes.flatMap((n) => [
        n,
        ...(n.aides ?? []),
      ])) {
        assert.deepEqual({ calls, usd }, world.spent.get(id) ?? { calls: null, usd: null }, id);
        assert.ok(state !== "running" || status.state === "running", `${id} runs in a run at rest`);
      }
      const total = [...world.spent.values()].reduce((sum, { usd }) => sum + usd, null);
      assert.equal(status.usd, total);
      if (/blocked|over-budget/.test(status.state)) assert.ok(status.reason, "no reason is given");
    },
  ],

  [
    "designs: only a candidate that passed wins",
    /^attempt\.finished/,
    (seen) => {
      const { account, before, event, run } = seen;
      const { winner, state } = nodeRun(run, event.node);
      if (!winner || state !== "done" || nodeRun(before, event.node).state !== "running") return;
      assert.match(nodeRun(before, winner).state, /^(done|unchanged)$/);
      account.work.set(event.node, account.work.get(winner));
    },
  ],

  [
    "designs: one step is verified at a time",
    STARTS,
    ({ run }) => {
      assert.ok(live(run).filter(([id]) => id.endsWith(":verify")).length <= 1);
    },
  ],

  [
    "liveness: the runner waits only for something",
    ANY,
    ({ next, run }) => {
      if (/wait|abort/.test(next.action?.kind)) assert.ok(live(run).length > 0, "nothing is live");
    },
  ],

  [
    "liveness: however badly it goes, a run can be left",
    ANY,
    ({ next, run }) => {
      if (/^(landed|rejected|ended|done)$/.test(next.state) || run.landing) return;
      const ways = [{ kind: "stop" }, { kind: "end" }, { kind: "reject" }, LAND];
      assert.ok(
        ways.some((way) => !decide(run, way).refused),
        `not from ${next.state}`,
      );
    },
  ],
];

/** An observer for one simulation, which throws when a guarantee is broken. */
export function oracle() {
  let account;
  const memory = {};
  return (event, before, sim) => {
    const { run, next, world } = sim;
    account ??= new Account(world);
    account.take(event);
    for (const [name, on, holds] of INVARIANTS) {
      try {
        if (on.test(event.type)) holds({ account, memory, event, before, run, next, world });
      } catch (error) {
        throw new Error(`${name}: ${error.message}\n${sim.story()}`, { cause: error });
      }
    }
  };
}
