import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "vitest";
import { readPlan } from "../../lib/formats/read-plan";
import { dispatches } from "../../lib/run/ceilings";
import { passingCandidates } from "../../lib/run/design/swarm";
import { isWorking } from "../../lib/run/node-run";
import { locate, nodeRun } from "../../lib/run/run";
import { schedule } from "../../lib/run/scheduler";
import { Simulation } from "../model/simulation";

const SEQUENCES = 60;

const example = JSON.parse(readFileSync("examples/designs/settle-up.design.json", "utf8"));
const step = example.nodes.find(({ id }) => id === "undocumented");
example.nodes.push(JSON.parse(JSON.stringify(step).replaceAll("undocumented", "second")));
const { plan } = readPlan(JSON.stringify(example));

/** The general simulation, on the example design with a second authored step. */
class DesignSimulation extends Simulation {
  record(event) {
    if (event.type === "run.created") event.proposal.plan = plan;
    super.record(event);
  }

  perform(action, options) {
    if (action.kind === "wait") assert.ok(this.live().length > 0, "it waits only for something");
    if (action.kind !== "inspect-steps") return super.perform(action, options);
    const status = () => this.random.pick(["missing", "stale", "verified"]);
    const steps = ["undocumented", "second"].map((node) => ({ node, status: status() }));
    this.record({ type: "steps.inspected", steps });
  }

  finish(id, asked, { calm = false } = {}) {
    const { node } = locate(this.run, id);
    const { usage, number } = nodeRun(this.run, id).attempts.at(-1);
    const fails = (cause) => ({ kind: "failed", cause, message: "No." });
    let end = asked.kind === "failed" && node.duty === "verification" ? fails("step") : asked;
    if (node.swarm && passingCandidates(this.run, node).length === 0) end = fails("swarm");

    const paths = node.owns.map(({ path }) => path.replace("*", "x"));
    if (!calm && this.random.chance(0.1)) paths.push("stray");
    const changes = paths.map((path) => ({ path, status: "M", mode: "100644" }));
    const work = [{ repo: ".", start: "s", commit: `c${++this.commits}`, ref: id, changes }];
    const outcome = {
      ...{ end, usage, notes: [], commands: [] },
      work: node.kind === "agent" && !node.swarm && node.role !== "smoke" ? work : undefined,
      result: { blocking: this.random.chance(0.5), winner: `settle:${1 + this.random.below(2)}` },
    };
    this.record({ type: "attempt.finished", node: id, attempt: number, outcome });
  }

  /** What a person does who only wants the run to finish. */
  pushOn() {
    const next = schedule(this.run);
    if (next.state === "running") return this.perform(next.action, { calm: true });
    if (next.state === "blocked") assert.ok(next.reason, "a block has a reason");
    const nodes = plan.nodes.map(({ id }) => [id, nodeRun(this.run, id)]);
    const ways = [
      { kind: "approve" },
      { kind: "continue" },
      ...nodes.flatMap(([node, { outside: paths }]) =>
        paths.length > 0 ? { kind: "drop", node, paths } : [],
      ),
      { kind: "resume", waiveBaseline: true },
      this.amendment(),
    ];
    if (this.random.chance(0.1)) ways.reverse();
    ways.some(
      (way) => (way.kind !== "amend" || next.state !== "awaiting-approval") && this.decide(way),
    );
  }
}

function observe(before, event, after) {
  if (event.type === "attempt.finished" && nodeRun(before, "settle").state === "running") {
    const { state, winner } = nodeRun(after, "settle");
    const passing = passingCandidates(after, locate(after, "settle").node);
    if (state === "done") assert.ok(passing.includes(winner), "only a passing candidate wins");
  }
  if (event.type !== "attempt.started") return;
  const { maxWorkers, maxDispatches } = after.proposal.budget;
  const live = [...after.nodes].filter(([, { state }]) => state === "running");
  const slots = live.map(([, { attempts }]) => attempts.at(-1).slot);
  assert.ok(live.filter(([, record]) => isWorking(record)).length <= maxWorkers, "workers");
  assert.ok(dispatches(after) <= (maxDispatches ?? Infinity), "dispatches");
  assert.ok(live.filter(([id]) => id.endsWith(":verify")).length <= 1, "one verification");
  assert.equal(new Set(slots).size, slots.length, "one attempt in a worktree");
}

test("no sequence of decisions, failures and crashes breaks a design's rules or strands it", () => {
  for (let seed = 0; seed < SEQUENCES; seed += 1) {
    const simulation = new DesignSimulation(seed, observe);
    const isOver = () => /done|ended|landed|rejected/.test(schedule(simulation.run).state);
    for (let steps = 0; steps < 4 * seed; steps += 1) simulation.step();
    for (let steps = 0; steps < 2_000 && !isOver(); steps += 1) simulation.pushOn();
    assert.ok(isOver(), `Seed ${seed} is stranded: ${schedule(simulation.run).reason}`);
  }
});
