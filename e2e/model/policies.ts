// The policies of a draft, and what the simulated runner and workers do about them.
import { includesPath } from "../../lib/plan/outcome";
import { decideClaim } from "../../lib/run/policies/claims";
import { nodeRun } from "../../lib/run/run";
import { focusOf } from "../../lib/view/gate/focus";
import { surprisesOf } from "../../lib/view/gate/surprises";

/** Protected by default, protected if the draft says so, and a manifest. */
export const SPECIAL_FILES = [".github/workflows/ci.yml", "kept/notes", "package.json"];

/** Each on its own, since one must never bring another with it. */
export function randomPolicies(random) {
  if (random.chance(0.4)) return {};
  return {
    claim: random.pick(["off", "tests", "free", "free", "free"]),
    protect: random.chance(0.5) ? ["kept"] : [],
    repairs: random.below(3),
    askMinutes: random.pick([0, 30]),
    waitForLimit: random.chance(0.6),
    auto: random.chance(0.7),
  };
}

/** The guard of a live worker asks for a file, whatever the policy. */
export function askForFile(sim, id, path) {
  const file = { repo: ".", path };
  const { owns } = sim.attempts.get(id).node;
  if (includesPath([...owns, ...nodeRun(sim.run, id).granted], file)) return;
  const answer = decideClaim(sim.run, id, file);
  if (answer.type) sim.record(answer);
}

/** What the runner does for the scheduler's actions that policies bring about or depend on. */
export const POLICY_ACTIONS = {
  blame,
  "inspect-gate": inspectGate,
  "wait-for-limit": (sim, { nodes }) => sim.record({ type: "limit.reset", nodes }),
};

function inspectGate(sim, { stage }) {
  const stubs = sim.unlucky(0.1) ? [{ owner: null, path: "a", line: 1, text: "TODO" }] : [];
  const facts = { groups: [], scan: { stubs, truncated: false }, unmoved: [] };
  const surprises = surprisesOf(sim.run, focusOf(sim.run), facts).length;
  sim.record({ type: "gate.inspected", stage: stage.key, surprises });
}

function blame(sim, { stage, failed }) {
  const { random, run } = sim;
  const done = stage.nodes.map(({ id }) => id).filter((id) => nodeRun(run, id).state === "done");
  const named = done.length > 0 && random.pick(["culprit", "culprit", "culprit", "together", ""]);
  const found = named
    ? { verdict: named, nodes: [...new Set([random.pick(done), random.pick(done)])] }
    : { verdict: random.pick([undefined, "flaky"]), nodes: [] };
  sim.record({
    type: "wave.blamed",
    stage: stage.key,
    blame: { check: failed.id, runs: 0, ...found },
  });
}
