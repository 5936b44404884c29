// The simulated runner. Like the real one it decides nothing: it asks the scheduler
// what to do and the evidence what to run. Only git and the commands are make-believe.
import { stepsOf } from "../../lib/plan/design/authored-step";
import { includesPath } from "../../lib/plan/outcome";
import { isIntegrationAgent } from "../../lib/plan/wiring";
import { requirementsFor, stillToPass, withResults } from "../../lib/run/evidence";
import { headsBefore, nodeRun, stageRun } from "../../lib/run/run";
import { baselineSubject, mergeSubject } from "../../lib/run/subjects";
import { add, checkAdditions, withAdditions } from "./additions";
import { POLICY_ACTIONS } from "./policies";
import {
  commitWork,
  finishAttempt,
  liveNodes,
  runAcceptance,
  startAttempt,
  work,
  writeFiles,
} from "./workers";

const ENDS = ["stopped", "stopped", "finished"];

/** What the runner does for each of the scheduler's actions. */
export const ACTIONS = {
  record: (sim, { event }) => sim.record(event),
  wait: work,
  // A worker may be done by the time that it is told to end.
  abort: (sim) => finishAttempt(sim, liveNodes(sim)[0], { kind: sim.random.pick(ENDS) }),
  audit,
  add,
  "check-additions": (sim) => checkAdditions(sim, check),
  "move-branch": (sim) => sim.record({ type: "branch.moved", heads: sim.run.heads }),
  baseline: (sim) => sim.record({ type: "baseline.checked", ...check(sim, base(sim)) }),
  "inspect-steps"(sim) {
    const status = () => sim.random.pick(["missing", "stale", "verified"]);
    const steps = stepsOf(sim.run.proposal.plan).map(({ node }) => ({
      node,
      status: status(),
      byPerson: sim.unlucky(0.2),
    }));
    sim.record({ type: "steps.inspected", steps });
  },
  start(sim, action) {
    const { id } = action.node;
    const mayBeIdle = isIntegrationAgent(action.node) && !nodeRun(sim.run, id).request;
    if (!mayBeIdle || sim.random.chance(0.5)) return startAttempt(sim, action);
    sim.record({ type: "node.skipped", node: id, reason: "Everything was already wired." });
  },
  merge,
  check(sim, { stage }) {
    const subject = mergeSubject(stage, stageRun(sim.run, stage).merge);
    const fixes = requirementsFor(sim.run, subject).some((one) => one.check?.fix);
    const heads = fixes && sim.unlucky(0.3) ? touched(sim, subject.heads, "tidy") : subject.heads;
    const checked = check(sim, { ...subject, heads });
    sim.record({ type: "wave.checked", stage: stage.key, heads, ...checked });
  },
  ...POLICY_ACTIONS,
};

const base = (sim) => baselineSubject(sim.run);

/** The same heads, with one more file changed in the first repository. */
export function touched({ world }, heads, path) {
  return { ...heads, ".": world.commit(heads["."], world.write([path])) };
}

/** Runs what the run says is still open, with the commands before it, and trusts it for the rest. */
export function check(sim, asked) {
  const subject = { ...asked, trees: sim.world.trees(asked.heads) };
  const { setup } = sim.run.proposal.settings;
  const { open } = stillToPass(sim.run, subject);
  const commands = requirementsFor(sim.run, subject).filter(({ kind }) => kind === "command");
  const last = commands.findLastIndex(({ key }) => open.some((one) => one.key === key));
  const due = [...commands.slice(0, last + 1), ...open.filter(({ kind }) => kind !== "command")];
  const fresh = due.map((requirement) => {
    const { id, command, repo, required, kind, node, heads } = requirement;
    const named = { id, command, repo, required };
    // A wire or a scaffold is read from the trees, so no set-up bears on it.
    if (kind !== "acceptance")
      return sim.runCommand(subject.heads, named, kind === "command" ? setup : []);
    const exits = runAcceptance(sim, node, heads, setup).map(({ exit }) => exit);
    return { ...named, exit: Math.max(...exits), ms: 1, tail: "" };
  });
  const evidence = withResults(sim.run, subject, fresh);
  return { trees: subject.trees, results: stillToPass({ ...sim.run, evidence }, subject).results };
}

function filesOf({ world }, { commit, changes }) {
  return Object.fromEntries(changes.map(({ path }) => [path, world.at(commit).files[path]]));
}

function merge(sim, { stage }) {
  const { run, world } = sim;
  if (sim.unlucky(0.04)) {
    const node = stage.nodes[0].id;
    return sim.record({ type: "wave.conflicted", stage: stage.key, node, paths: ["x"] });
  }
  const heads = { ...headsBefore(run, stage) };
  for (const { id } of stage.nodes) {
    const { state, work } = nodeRun(run, id);
    for (const own of state === "skipped" ? [] : work) {
      if (own.changes.length === 0) continue;
      const holds = { [id]: own.commit };
      heads[own.repo] = world.commit(heads[own.repo], filesOf(sim, own), { holds });
    }
  }
  sim.record(withAdditions(sim, stage, heads));
}

/** Concludes what a crash cut short, takes in a person's edits, and takes out what they dropped. */
function audit(sim) {
  for (const [id, { attempts }] of sim.run.nodes) {
    if (attempts.length > 0 && !attempts.at(-1).outcome)
      finishAttempt(sim, id, { kind: sim.random.pick(ENDS) });
  }
  const edits = [...sim.run.nodes].flatMap(([node, record]) => {
    const byHand = sim.editedByHand.delete(node) && record.holdsWorktree;
    if (!sim.attempts.has(node) || (!byHand && record.discarding.length === 0)) return [];
    const kept = (byHand ? writeFiles(sim, node) : record.work).map((own) => {
      const stays = ({ path }) => !includesPath(record.discarding, { repo: own.repo, path });
      return [own.repo, filesOf(sim, { ...own, changes: own.changes.filter(stays) })];
    });
    return { node, byHand, work: commitWork(sim, node, Object.fromEntries(kept)) };
  });
  const failures = [...sim.run.nodes]
    .filter(([node, { holdsWorktree }]) => holdsWorktree && !edits.some((e) => e.node === node))
    .filter(() => sim.unlucky(0.02))
    .map(([node]) => ({ node, message: "Its worktree cannot be read." }));
  sim.record({ type: "worktrees.audited", edits, failures });
}
