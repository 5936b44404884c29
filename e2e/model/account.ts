import { isDeepStrictEqual } from "node:util";
import { draftOf } from "./documents";
import { splitsFirstWave } from "./drafts";

/** A subtask is named after the node that it serves. */
const served = (id) => id.split(":")[0];

/**
 * The oracle's own account of a run. It is kept from the events and the simulated world, and never
 * from the fold, the scheduler or the evidence, which are what is being tested.
 */
export class Account {
  time = 0;
  /** The proposal in force with its draft, and the one that awaits approval. */
  approved = null;
  waiting = null;
  granted = new Set();
  /** When each node last started, and when each that may not run again finished. */
  started = new Map();
  finished = new Map();
  answers = new Map();
  continuedAt = -1;
  /** When a person last asked for anything to be done again. */
  revisedAt = -1;
  /** File contents that a person has dropped. */
  dropped = new Set();
  /** What each node last handed in. */
  work = new Map();
  /** What each node had handed in as each of its attempts began. */
  before = new Map();
  merges = [];
  /** The commit of each repository that others merged as a pull request. */
  mergedByOthers = {};

  constructor(world) {
    this.world = world;
  }

  take(event) {
    this.time += 1;
    NOTES[event.type]?.(this, event);
  }

  unfinish(isAsked) {
    this.revisedAt = this.time;
    for (const id of this.finished.keys()) if (isAsked(served(id))) this.finished.delete(id);
  }

  /** Where a stage's merge is going, by the draft. */
  destinationOf(stage) {
    // Before anything has merged, the base may have been waived.
    if (stage === undefined) return "rest-of-wave";
    if (stage === "wave-0") return "waves";
    return stage === "wave-1" && splitsFirstWave(this.approved.draft) ? "rest-of-wave" : "on";
  }

  /** What the draft in force asks of these commits, and the world has not seen them pass. */
  unmet(heads, goingTo = "on", { optionalToo = false } = {}) {
    const { world } = this;
    const { format, checks, wires, waves, setup, scaffold } = this.approved.draft;
    const spelt = (command) => (format === "design" ? `sh ${command}` : command);
    const holds = Object.assign({}, ...Object.values(heads).map((head) => world.at(head).holds));
    const lastWave = waves.findLastIndex((rows) => rows.some(({ id }) => id in holds)) + 1;

    const isDue = ({ id, required }) =>
      (required || optionalToo) && (goingTo === "on" || (goingTo === "waves" && id === "build"));
    const demands = [
      ...checks
        .filter(isDue)
        .map(({ command, repo }) => [heads, { command: spelt(command), repo }, setup]),
      ...(scaffold && Object.keys(holds).length > 0
        ? [[heads, { command: "frozen contracts", repo: "." }, []]]
        : []),
      ...wires
        .filter(({ wave }) => goingTo === "on" && wave <= lastWave)
        .map(({ symbol }) => [
          heads,
          { command: `wiring: main must use ${symbol}`, repo: "." },
          [],
        ]),
      ...waves
        .flat()
        .filter(({ id, acceptance }) => acceptance && id in holds)
        .map((row) => [
          { ".": holds[row.id] },
          { command: spelt(row.acceptance), repo: "." },
          setup,
        ]),
    ];
    return demands.filter((demand) => !world.hasPassed(...demand)).map(([, what]) => what.command);
  }

  drop(node, isDropped) {
    for (const { repo, commit, changes } of this.work.get(node) ?? []) {
      for (const { path } of changes.filter((change) => isDropped(repo, change.path)))
        this.dropped.add(this.world.at(commit).files[path]);
    }
  }
}

/** What the account notes of each event. */
const NOTES = {
  "run.created": (account, { proposal }) => (account.waiting = { proposal, rerun: [] }),
  "run.amended": (account, event) => (account.waiting = event),
  "run.rejected": (account) => (account.waiting = null),
  "run.discarded": (account) => (account.waiting = null),
  "run.approved"(account) {
    const { proposal, rerun } = account.waiting;
    account.approved = { ...proposal, draft: draftOf(proposal) };
    account.waiting = null;
    account.unfinish((id) => rerun.includes(id));
  },
  "run.rewound"(account, { wave }) {
    const { approved } = account;
    const kept = approved.plan.nodes.filter((node) => wave > 0 && (node.wave ?? 99) <= wave);
    account.unfinish((id) => !kept.some((node) => node.id === id));
    if (wave === 0) account.merges = [];
    account.waiting = wave === 0 ? { proposal: approved, rerun: [] } : null;
  },
  "run.continued": (account) => (account.continuedAt = account.time),
  "gate.passed": (account) => (account.continuedAt = account.time),
  "repair.started": (account, { nodes }) => account.unfinish((id) => nodes.includes(id)),
  "paths.claimed"(account, { node, paths }) {
    paths.forEach(({ repo, path }) => account.granted.add(`${served(node)} ${repo} ${path}`));
  },
  "nodes.retried": (account, { retries }) =>
    account.unfinish((id) => retries.some(({ node }) => node === id)),
  "paths.granted"(account, { node, paths, carryOn }) {
    if (carryOn) account.unfinish((id) => id === node);
    paths.forEach(({ repo, path }) => account.granted.add(`${node} ${repo} ${path}`));
    account.revisedAt = account.time;
  },
  "paths.dropped"(account, { node, paths }) {
    account.drop(node, (repo, path) => paths.some((p) => p.repo === repo && p.path === path));
    account.revisedAt = account.time;
  },
  "node.dropped"(account, { node }) {
    account.drop(node, () => true);
    account.answers.delete(node);
    account.revisedAt = account.time;
  },
  "retry.dropped"(account, { node }) {
    account.revisedAt = account.time;
    account.finished.set(node, account.time);
  },
  "attempt.started"(account, { node, attempt }) {
    account.started.set(node, account.time);
    account.before.set(`${node} ${attempt}`, account.work.get(node));
  },
  "attempt.finished"(account, { node, outcome }) {
    if (outcome.work) account.work.set(node, outcome.work);
    // An attempt that is recovered after a person has asked for another does not count.
    const counts = account.started.get(node) > account.revisedAt;
    const isDone = outcome.end.kind === "finished" || outcome.awaitsAcceptance;
    if (isDone && counts) account.finished.set(node, account.time);
    else account.finished.delete(node);
    account.answers.set(node, outcome.end.kind === "finished" && counts ? outcome.result : null);
  },
  "worktrees.audited"(account, { edits, failures = [] }) {
    for (const { node } of failures) account.finished.delete(node);
    for (const { node, work } of edits) account.work.set(node, work);
    if (edits.length + failures.length > 0) account.revisedAt = account.time;
  },
  "request.changed"(account, { request: { repo, head, state } }) {
    account.mergedByOthers[repo] = state === "merged" ? head : null;
  },
  "addition.applied"(account, { start, heads }) {
    // A merge that adds nothing has the heads of the one before it.
    const beneath = account.merges.filter((merge) => isDeepStrictEqual(merge.heads, start));
    const stages = beneath.length > 0 ? beneath.map(({ stage }) => stage) : [undefined];
    for (const stage of new Set(stages)) account.merges.push({ heads, stage });
  },
  "wave.merged": (account, event) => account.merges.push(event),
  "wave.checked": (account, event) => account.merges.push(event),
};
