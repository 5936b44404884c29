import assert from "node:assert/strict";
import { expect, test } from "vitest";
import { fold } from "../../lib/run/fold";
import { changedPaths, isFinished, spentBy } from "../../lib/run/node-run";
import { nodeRun, runStages, stageRun, totalSpend } from "../../lib/run/run";
import { RUN_STATES, schedule } from "../../lib/run/scheduler";
import { statusOf } from "../../lib/run/status";
import { Simulation } from "./simulation";

const SEQUENCES = 3_000;
const STEPS = 90;
const EFFECTS = [
  "baseline.checked",
  "attempt.started",
  "wave.merged",
  "wave.checked",
  "branch.moved",
];

/** Keeps its own account of what people decided, so that it does not take the fold's word. */
function referee() {
  let approved = null;
  let waiting = null;
  const granted = new Set();
  const finished = new Set();
  const passed = new Set(["base"]);

  return (before, event, after) => {
    const stages = runStages(after);
    const nodes = stages.flatMap((stage) => stage.nodes);
    if (event.type === "run.amended") waiting = event;
    if (event.type === "run.rejected" && approved) waiting = null;
    if (event.type === "run.approved") {
      approved = waiting?.proposal ?? before.proposal;
      waiting?.rerun.forEach((id) => finished.delete(id));
      waiting = null;
    }
    if (event.type === "run.rewound") {
      nodes.filter(({ wave }) => wave > event.wave).forEach(({ id }) => finished.delete(id));
      waiting = null;
      if (event.wave === 0) approved = null;
    }
    if (event.type === "nodes.retried") event.retries.forEach(({ node }) => finished.delete(node));
    if (event.type === "paths.granted")
      event.paths.forEach(({ path }) => granted.add(`${event.node}:${path}`));
    if (event.type === "wave.checked" && event.results.every(({ exit }) => exit === 0))
      passed.add(event.heads["."]);
    if (event.type === "attempt.finished" && isFinished(nodeRun(after, event.node)))
      finished.add(event.node);

    if (EFFECTS.includes(event.type)) {
      assert.ok(approved && !waiting, "1: nothing happens without an approval");
      assert.equal(before.proposal.hash, approved.hash, "1: what runs is what was approved");
    }

    const { usd } = totalSpend(after);
    assert.ok((usd ?? 0) >= (totalSpend(before).usd ?? 0), "2: spend never falls");
    if (event.type === "attempt.started") {
      const { maxWorkers, maxUsd, maxDispatches } = approved.budget;
      const records = [...after.nodes.values()];
      const live = records.filter(({ state }) => state === "running");
      assert.ok(live.length <= maxWorkers, "2: workers");
      assert.ok((usd ?? 0) < (maxUsd ?? Infinity), "2: dollars");
      assert.ok(
        records.flatMap(({ attempts }) => attempts).length <= (maxDispatches ?? Infinity),
        "2: dispatches",
      );
      assert.equal(
        new Set(live.map(({ attempts }) => attempts.at(-1).slot)).size,
        live.length,
        "3: one worker per worktree",
      );

      const own = stages.findIndex((stage) => stage.nodes.some(({ id }) => id === event.node));
      for (const earlier of stages.slice(0, own)) {
        const { continued, merge } = stageRun(after, earlier);
        assert.ok(
          continued && passed.has(merge.heads["."]),
          "4: earlier waves passed, and a person went on",
        );
      }
      assert.ok(!finished.has(event.node), "5: finished work is not paid for twice");
      for (const [id, { attempts }] of before.nodes) {
        const last = attempts.at(-1);
        assert.ok(
          !last ||
            last.outcome ||
            (nodeRun(before, id).state === "running" && last.slot !== event.slot),
          "5: work is saved before its worktree is reused",
        );
      }
    }
    if (approved && !waiting)
      assert.deepEqual(after.proposal.budget, approved.budget, "2: only an approval raises it");

    if (event.type === "wave.merged") {
      const written = new Set();
      for (const { id, owns } of stages.find(({ key }) => key === event.stage).nodes) {
        const record = nodeRun(after, id);
        assert.ok(isFinished(record), "4: a wave merges whole");
        for (const { path } of record.state === "skipped" ? [] : changedPaths(record)) {
          assert.ok(
            owns.some((scope) => scope.path === path) || granted.has(`${id}:${path}`),
            "3: owned or granted",
          );
          assert.ok(!written.has(path), "3: one writer per file");
          written.add(path);
        }
      }
    }
    if (event.type === "branch.moved")
      assert.ok(passed.has(event.heads["."]), "4: only checked work is published");
    if (event.type === "run.landed") {
      assert.ok(
        before.landing && passed.has(event.heads["."]),
        "6: only a person lands, and only checked work",
      );
    }

    const status = statusOf(after);
    for (const { id, state, calls } of status.nodes) {
      assert.ok(
        state !== "running" || status.state === "running",
        "7: no node runs in a run at rest",
      );
      assert.equal(calls, spentBy(nodeRun(after, id)).calls, "7: the status shows the log");
    }
    if (status.state === "blocked" || status.state === "over-budget")
      assert.ok(status.reason, "7: a reason is given");
  };
}

function simulate(seed) {
  const seen = new Set();
  const check = referee();
  const simulation = new Simulation(seed, (before, event, after) => {
    seen.add(schedule(after).state);
    try {
      check(before, event, after);
    } catch (error) {
      const story = simulation.entries.map(
        ({ event }) => `${event.type} ${event.node ?? event.wave ?? ""}`,
      );
      throw new Error(`Seed ${seed}: ${error.message}\n${story.join("\n")}`, { cause: error });
    }
  });
  for (let step = 0; step < STEPS; step++) simulation.step();
  return { simulation, seen };
}

test("no sequence of decisions, outcomes and crashes breaks a guarantee", () => {
  const states = new Set();
  for (let seed = 0; seed < SEQUENCES; seed++)
    simulate(seed).seen.forEach((state) => states.add(state));
  expect([...states].sort()).toEqual([...RUN_STATES].sort());
});

test("folding a log at once, in pieces or after storage gives the same run", () => {
  for (let seed = 0; seed < 200; seed++) {
    const { entries, run } = simulate(seed).simulation;
    const cut = 1 + (seed % entries.length);
    const first = fold("run", entries.slice(0, cut));
    const untouched = structuredClone(first);
    expect(fold("run", entries.slice(cut), first)).toEqual(run);
    expect(first).toEqual(untouched);
    expect(fold("run", JSON.parse(JSON.stringify(entries)))).toEqual(run);
  }
});

test("there is always a way to the end", () => {
  for (let seed = 0; seed < 500; seed++) {
    const { simulation } = simulate(seed);
    for (let step = 0; step < 500; step++) {
      const { state, action } = schedule(simulation.run);
      if (["done", "ended", "landed", "rejected"].includes(state)) break;
      const stray = [...simulation.run.nodes].find(([, record]) => record.state === "out-of-scope");
      if (action) simulation.perform(action, { calm: true });
      else if (state === "over-budget") simulation.decide(simulation.amendment());
      else if (
        state === "blocked" &&
        stray &&
        simulation.decide({ kind: "drop", node: stray[0], paths: stray[1].outside })
      )
        continue;
      else
        ["approve", "continue", "resume"].some((kind) =>
          simulation.decide({ kind, waiveBaseline: true }),
        );
    }
    expect(schedule(simulation.run).state, `seed ${seed}`).toMatch(/done|ended|landed|rejected/);
  }
});
