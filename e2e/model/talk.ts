// What passes between the person and simulated workers while those run.
import { filesAskedFor } from "../../lib/run/asked-files";
import { nodeRun } from "../../lib/run/run";

/** One thing that is said or done to a live node, or by it. Returns whether there was one. */
export function talk(sim, id) {
  const { random } = sim;
  const { attempts, conversation } = nodeRun(sim.run, id);
  const { number: attempt, workerless, stopRequested } = attempts.at(-1);
  if (sim.calm || stopRequested) return false;

  const message = conversation.findIndex((one) => one.state === "open" && one.seenBy.length === 0);
  // Now and then a message comes too late for the attempt that it was meant for.
  if (message >= 0 && !workerless && random.chance(0.7)) {
    sim.record({ type: "attempt.heard", node: id, attempt, message });
    return true;
  }
  if (!random.chance(0.15)) return false;
  const move = random.pick(["ask", "ask", "say", "say", "say", "grant", "grant", "stop"]);
  if (move === "stop") return sim.decide({ kind: "stop", node: id });
  if (move === "say") return sim.decide({ kind: "say", node: id, text: `said-${sim.run.seq}.` });
  if (move === "grant")
    return sim.decide({ kind: "grant", node: id, paths: filesAskedFor(sim.run, id) });
  if (workerless) return false;
  const text = `asked-${sim.run.seq}. May I change ${random.pick(["more.txt", "other.txt"])}?`;
  sim.record({ type: "node.asked", node: id, attempt, text });
  return true;
}

/** At a gate: the files that some node's worker was left asking for. */
export function someAskedFiles({ run, random }) {
  const asked = [...run.nodes.keys()].map((node) => ({ node, paths: filesAskedFor(run, node) }));
  return (
    random.pick(asked.filter(({ paths }) => paths.length > 0)) ?? { node: "nobody", paths: [] }
  );
}
