// Simulated attempts: what workers, scripts and acceptance commands do between start and finish.
import { acceptanceOf } from "../../lib/plan/design/acceptance";
import { conflicted } from "../../lib/run/additions/addition";
import { remainingFor } from "../../lib/run/ceilings";
import { passingCandidates } from "../../lib/run/design/swarm";
import { headsBefore, nodeRun } from "../../lib/run/run";
import { keepsChanges } from "../../lib/run/stages";
import { FILES } from "./drafts";
import { askForFile, SPECIAL_FILES } from "./policies";
import { talk } from "./talk";

const failed = (cause) => ({ kind: "failed", cause, message: "No." });
const someFile = ({ random }) => random.pick(random.chance(0.25) ? SPECIAL_FILES : FILES);
const latest = (sim, id) => nodeRun(sim.run, id).attempts.at(-1);

export function liveNodes({ run }) {
  return [...run.nodes].filter(([, { state }]) => state === "running").map(([id]) => id);
}

export function startAttempt(sim, { node, stage, slot }) {
  const { run } = sim;
  // An attempt goes by the plan under which it began, even if it is recovered under another.
  const start = conflicted(run)?.change.heads ?? headsBefore(run, stage);
  const begun = { node, start, setup: run.proposal.settings.setup };
  sim.attempts.set(node.id, begun);
  const attempt = nodeRun(run, node.id).attempts.length + 1;
  sim.record({ type: "attempt.started", node: node.id, attempt, slot });
}

/** One live attempt spends something, or ends. */
export function work(sim) {
  const id = sim.random.pick(liveNodes(sim));
  if (talk(sim, id)) return;
  const { usage, number, workerless, stopRequested } = latest(sim, id);
  if (stopRequested && sim.random.chance(0.8)) return finishAttempt(sim, id, { kind: "stopped" });
  if (!workerless && sim.unlucky(0.15)) return askForFile(sim, id, someFile(sim));
  if (!workerless && sim.unlucky(0.04))
    return finishAttempt(sim, id, { ...failed("rate-limit"), resetsAt: 1e9 + sim.random.below(2) });
  if (workerless || !sim.unlucky(0.4)) {
    const cause = sim.random.pick(["task", "task", "login"]);
    return finishAttempt(sim, id, sim.unlucky(0.12) ? failed(cause) : { kind: "finished" });
  }
  if (remainingFor(sim.run, nodeRun(sim.run, id)).calls === 0)
    return finishAttempt(sim, id, { kind: "over-budget", ceiling: "calls" });
  sim.world.spend(id, 0.5);
  const spent = { ...usage, calls: (usage.calls ?? 0) + 1, usd: (usage.usd ?? 0) + 0.5 };
  sim.record({ type: "attempt.spent", node: id, attempt: number, usage: spent });
}

/** One commit in each repository, which holds `files` (repository, then path, then contents). */
export function commitWork(sim, id, files) {
  return Object.entries(sim.attempts.get(id).start).map(([repo, start]) => {
    const paths = Object.keys(files[repo] ?? {});
    const commit = paths.length > 0 ? sim.world.commit(start, files[repo]) : start;
    const changes = paths.map((path) => ({ path, status: "M", mode: "100644" }));
    return { repo, start, commit, ref: `refs/${id}/${commit}`, changes };
  });
}

/** New contents for the node's files, and now and then for one that is not its own. */
export function writeFiles(sim, id) {
  const { node, start } = sim.attempts.get(id);
  const paths = sim.unlucky(0.05) ? [] : [...node.owns];
  const repo = sim.random.pick(Object.keys(start));
  if (sim.unlucky(0.12)) paths.push({ repo, path: someFile(sim) });
  paths.push(...nodeRun(sim.run, id).claimed.filter(() => sim.random.chance(0.8)));
  const written = (name) => paths.filter((own) => own.repo === name).map(({ path }) => path);
  const files = Object.keys(start).map((name) => [name, sim.world.write(written(name))]);
  return commitWork(sim, id, Object.fromEntries(files));
}

export function runAcceptance(sim, node, heads, setup) {
  return acceptanceOf(node).map(({ command }) =>
    sim.runCommand(heads, { id: "acceptance", command, repo: ".", required: true }, setup),
  );
}

export function finishAttempt(sim, id, asked) {
  const { node, setup } = sim.attempts.get(id);
  const { usage, number, workerless } = latest(sim, id);
  const outcome = { end: asked, usage, notes: [], commands: [] };
  if (asked.kind === "failed") {
    if (node.duty === "verification") outcome.end = failed("step");
    const failure_type = sim.random.pick(["transient", "escalate"]);
    if (!workerless) outcome.report = { status: "partial", failure_type };
  }

  if (node.swarm) {
    if (passingCandidates(sim.run, node).length === 0) outcome.end = failed("swarm");
    outcome.result = { winner: `${id}:${1 + sim.random.below(2)}` };
  } else if (keepsChanges(node)) {
    outcome.work = workerless ? nodeRun(sim.run, id).work : writeFiles(sim, id);
    outcome.result = { blocking: sim.random.chance(0.5) };
    const heads = Object.fromEntries(outcome.work.map(({ repo, commit }) => [repo, commit]));
    if (asked.kind === "finished") outcome.commands = runAcceptance(sim, node, heads, setup);
    if (outcome.commands.some(({ exit }) => exit !== 0)) outcome.end = failed("acceptance");
    if (asked.kind === "stopped" && acceptanceOf(node).length > 0) {
      outcome.awaitsAcceptance = workerless || sim.random.chance(0.5);
    }
  }
  sim.record({ type: "attempt.finished", node: id, attempt: number, outcome });
}
