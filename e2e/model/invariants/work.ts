// Approval, budget, ownership, paying once, and what is shown of them.
import assert from "node:assert/strict";
import { isFinished, isWorking, latestOutcome } from "../../../lib/run/node-run";
import { nodeRun, runStages } from "../../../lib/run/run";
import { statusOf } from "../../../lib/run/status";
import { ANY, live, rule, STARTS } from "./rule";

const EFFECTS = /^(baseline|wave|trees|branch)\.|^attempt\.started|^run\.landed/;

export const WORK = [
  rule("1: only what was approved runs", EFFECTS, ({ account, before }) => {
    assert.ok(account.approved && !account.waiting, "nothing is approved");
    assert.equal(before.proposal.hash, account.approved.hash);
    assert.deepEqual(before.proposal.budget, account.approved.budget);
  }),

  rule("2: no worker starts past a ceiling", STARTS, ({ account, event, run, world, memory }) => {
    if (!isWorking(nodeRun(run, event.node))) return;
    const { maxWorkers, maxUsd, maxDispatches } = account.approved.draft.budget;
    const usd = [...world.spent.values()].reduce((sum, spent) => sum + spent.usd, 0);
    memory.dispatches = (memory.dispatches ?? 0) + 1;
    assert.ok(live(run).filter(([, record]) => isWorking(record)).length <= maxWorkers, "workers");
    assert.ok(usd < (maxUsd ?? Infinity), "dollars");
    assert.ok(memory.dispatches <= (maxDispatches ?? Infinity), "dispatches");
  }),

  rule("3: what merges is owned or granted, and has one writer", /^wave\.merged/, (seen) => {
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
  }),

  rule("3: a worktree has one attempt, whose work is saved first", STARTS, ({ before, event }) => {
    for (const [id, { attempts, state }] of before.nodes) {
      const last = attempts.at(-1);
      assert.ok(!last || last.outcome || (state === "running" && last.slot !== event.slot), id);
    }
  }),

  rule("5: finished work is not paid for twice", STARTS, ({ account, event, run }) => {
    const finishedAt = account.finished.get(event.node);
    if (!finishedAt || !isWorking(nodeRun(run, event.node))) return;
    // A step that fails its verification goes back to its author, and a review ages with its tree.
    if (event.node.endsWith(":author")) return;
    assert.ok(event.node === "review" && account.revisedAt > finishedAt, event.node);
  }),

  rule("5: dropping a retry brings back what was sent back", /^retry\.dropped/, (seen) => {
    const { account, before, event, run } = seen;
    const record = nodeRun(run, event.node);
    const firstRetry = `${event.node} ${nodeRun(before, event.node).earlier.of + 1}`;
    const { before: works, work: latest } = account;
    const work = works.has(firstRetry) ? works.get(firstRetry) : latest.get(event.node);
    assert.deepEqual(record.work, work ?? []);
    assert.match(record.state, /^(done|unchanged|out-of-scope)$/);
    const { end, result } = latestOutcome(record);
    assert.ok(end.kind === "finished" || record.editedByHand, "it had not succeeded");
    account.work.set(event.node, work);
    account.answers.set(event.node, result);
  }),

  rule("7: the status shows what workers reported, and no zero for unknown", ANY, (seen) => {
    const { event, next, run, world } = seen;
    if (next.state === "running" && event.type !== "attempt.spent") return;
    const status = statusOf(run);
    for (const { id, state, calls, usd } of status.nodes.flatMap((n) => [n, ...(n.aides ?? [])])) {
      assert.deepEqual({ calls, usd }, world.spent.get(id) ?? { calls: null, usd: null }, id);
      assert.ok(state !== "running" || status.state === "running", `${id} runs in a run at rest`);
    }
    const total = [...world.spent.values()].reduce((sum, { usd }) => sum + usd, null);
    assert.equal(status.usd, total);
    if (/blocked|over-budget/.test(status.state)) assert.ok(status.reason, "no reason is given");
  }),

  rule("designs: only a candidate that passed wins", /^attempt\.finished/, (seen) => {
    const { account, before, event, run } = seen;
    const { winner, state } = nodeRun(run, event.node);
    if (!winner || state !== "done" || nodeRun(before, event.node).state !== "running") return;
    assert.match(nodeRun(before, winner).state, /^(done|unchanged)$/);
    account.work.set(event.node, account.work.get(winner));
  }),

  rule("designs: one step is verified at a time", STARTS, ({ run }) => {
    assert.ok(live(run).filter(([id]) => id.endsWith(":verify")).length <= 1);
  }),
];
