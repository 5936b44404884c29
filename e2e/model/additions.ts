// A person's edits and updates from the base: how they are asked for, and the make-believe git.
import {
  additionsAt,
  candidateSubject,
  conflicted,
  newestMerge,
  workspaceHeads,
} from "../../lib/run/additions/addition";

export const MARKED = "marked";
const CONFLICT = { repo: ".", path: "conflict" };

/** Each edit writes a file of its own, by which it is followed. */
export function someEdits(sim) {
  const { run, world, random } = sim;
  const edit = (start, ...also) => {
    const files = world.write([`hand-${run.seq}`, ...also]);
    return { start, heads: { ...start, ".": world.commit(start["."], files) } };
  };
  const stuck = conflicted(run);
  if (!stuck && run.published && random.chance(0.2))
    return { edits: { branch: { ...edit(run.published), bases: {} } } };
  const isStale = sim.workspace && sim.unlucky(0.15);
  const start = isStale ? sim.workspace : workspaceHeads(run);
  sim.workspace = start;
  const resolves = stuck && !isStale && !sim.unlucky(0.2) ? [CONFLICT.path] : [];
  return { edits: { workspace: { id: `w${run.seq}`, ...edit(start, ...resolves) } } };
}

export function someUpdate({ run, world, random }) {
  const moved = world.commit(run.proposal.repos[0].base, world.write([`moved-${run.seq}`]));
  return { bases: { ".": moved }, resolve: random.chance(0.5) };
}

export function someAddition({ run, random }) {
  return { node: random.pick(run.additions.all.slice(-2))?.name ?? "edit-1", paths: [] };
}

/** What a person who only wants the run to land does about a conflict. */
export function waysPastConflict(sim) {
  return conflicted(sim.run) ? [{ kind: "update", bases: {}, resolve: true }] : [];
}

function changed({ world }, from, to) {
  const before = world.at(from).files;
  const after = Object.entries(world.at(to).files);
  return Object.fromEntries(after.filter(([path, text]) => before[path] !== text));
}

function applied(sim, name, start, files) {
  const heads = { ...start, ".": sim.world.commit(start["."], files) };
  const conflict = files.conflict === MARKED ? { paths: [CONFLICT], theirs: start } : undefined;
  return { type: "addition.applied", name, start, heads, conflict };
}

function applyOnto(sim, { name, change, bases }, onto) {
  const files = change
    ? changed(sim, change.start["."], change.heads["."])
    : sim.world.at(bases["."]).files;
  const conflicts = change?.start["."] !== onto["."] && sim.unlucky(0.25);
  return applied(sim, name, onto, conflicts ? { ...files, conflict: MARKED } : files);
}

export function add(sim, { addition }) {
  const { name, change, conflict, resolution } = addition;
  if (!conflict) return sim.record(applyOnto(sim, addition, newestMerge(sim.run).heads));
  const files = changed(sim, change.start["."], resolution.heads["."]);
  sim.record(applied(sim, name, change.start, files));
}

export function checkAdditions(sim, check) {
  const subject = candidateSubject(sim.run);
  sim.record({ type: "additions.checked", heads: subject.heads, ...check(sim, subject) });
}

/** The event that ends the merging of `stage`, whose workers' changes make `merged`. */
export function withAdditions(sim, stage, merged) {
  let heads = merged;
  for (const addition of additionsAt(sim.run, stage)) {
    const event = applyOnto(sim, addition, heads);
    if (event.conflict) return event;
    heads = event.heads;
  }
  return { type: "wave.merged", stage: stage.key, heads };
}
