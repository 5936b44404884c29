// The simulated person, who decides at random or, in the end, only wants the run to land.
import { nodesToRerun } from "../../lib/run/amendment";
import { saveComment } from "../../lib/run/comments";
import { allowedDecisions } from "../../lib/run/decisions";
import { changedPaths, failureCause } from "../../lib/run/node-run";
import { latestProposal, latestStages, nodeRun, runStages } from "../../lib/run/run";
import { someAddition, someEdits, someUpdate, waysPastConflict } from "./additions";
import { questionsOf } from "../../lib/view/design/gate-questions";
import { draftOf, proposalOf } from "./documents";
import { EDITS, FILES, raiseCeilings } from "./drafts";
import { someAskedFiles } from "./talk";

export const LAND = { kind: "land", process: { pid: 1, startedAt: "" }, withoutSending: true };

/** Every decision, how often it is tried, and what it needs besides its kind. */
const DECISIONS = [
  { kind: "approve", weight: 30 },
  { kind: "reject", weight: 1 },
  { kind: "continue", weight: 14, with: ({ random }) => ({ withoutSending: random.chance(0.5) }) },
  { kind: "approve", weight: 10, when: isAsked, with: someAnswer },
  { kind: "continue", weight: 10, when: isAsked, with: someAnswer },
  { kind: "continue", weight: 3, when: hasSteps, with: (sim) => ({ edited: [someStep(sim)] }) },
  { kind: "retry", weight: 4, when: hasSteps, with: sendStepBack },
  { kind: "stop", weight: 1 },
  { kind: "resume", weight: 12, with: ({ random }) => ({ waiveBaseline: random.chance(0.5) }) },
  { kind: "retry", weight: 4, with: (sim) => ({ retries: [someRetry(sim)] }) },
  { kind: "send", weight: 2, with: writeComment },
  { kind: "grant", weight: 5, with: somePaths },
  { kind: "grant", from: "retry", weight: 4, with: someAskedFiles },
  { kind: "drop", weight: 4, with: somePaths },
  { kind: "drop", weight: 4, with: (sim) => ({ node: someNode(sim), paths: [] }) },
  { kind: "drop", weight: 12, when: (sim) => sentBack(sim).length > 0, with: keepEarlier },
  { kind: "drop", weight: 1, with: someAddition },
  { kind: "workspace", weight: 2.5, with: someEdits },
  { kind: "update", weight: 2.5, with: someUpdate },
  { kind: "amend", weight: 5, with: someAmendment },
  { kind: "rewind", weight: 1.5, with: ({ random }) => ({ wave: random.below(3) }) },
  { kind: "end", weight: 2.5 },
  { kind: "discard", weight: 0.3 },
  { kind: "land", weight: 3, with: () => LAND },
  { kind: "land", weight: 2, with: () => ({ ...LAND, choices: { pr: true } }) },
];

/** People differ, and it takes one who is fond of a few rare decisions to string them together. */
export function randomHabits(random) {
  const fond = random.pick([[], [], ["retry", "drop"], ["amend", "rewind"], ["amend", "retry"]]);
  return DECISIONS.map((row) => ({
    ...row,
    weight: row.weight * (fond.includes(row.kind) ? 5 : 1),
  }));
}

/** Mostly what the state allows, since a refusal teaches little. */
export function decideAtRandom(sim, state) {
  const allowed = allowedDecisions(state);
  const likely = sim.habits.filter(
    ({ kind, from = kind, when }) => allowed.includes(from) && (when?.(sim) ?? true),
  );
  // Giving up just after a drop leaves the run least time to put its result right.
  if (sim.decided.at(-1) === "drop" && sim.random.chance(0.3) && sim.decide({ kind: "end" }))
    return;
  const choice = sim.random.weighted(sim.random.chance(0.9) ? likely : DECISIONS);
  if (state !== "running" && sim.random.chance(0.15)) sim.editedByHand.add(someNode(sim));
  if (sim.random.chance(0.03)) writeComment(sim);
  if (choice) sim.decide({ kind: choice.kind, ...choice.with?.(sim) });
}

function someNode({ run, random }) {
  const stages = random.chance(0.9) ? latestStages(run) : runStages(run);
  return random.pick(stages.flatMap(({ nodes }) => nodes))?.id ?? "nobody";
}

/** On the work of any wave. */
function writeComment(sim) {
  const nodes = runStages(sim.run).flatMap((stage) => stage.nodes);
  const node = sim.random.pick(nodes.filter(({ id }) => nodeRun(sim.run, id).work.length > 0))?.id;
  const place = { label: "file", version: "", side: "new", line: null, quote: "" };
  if (node) sim.record(saveComment(sim.run, { ...place, node, text: `<${sim.run.seq}>` }));
  return {};
}

function isAsked({ run }) {
  return questionsOf(run).length > 0;
}

function someAnswer({ run, random }) {
  return { answer: random.pick(["yes", "Yes", "", `answer-${run.seq}`]) };
}

function hasSteps({ run }) {
  return draftOf(run.proposal).steps > 0;
}

function someStep({ random }) {
  return `step-${1 + random.below(2)}`;
}

function sendStepBack(sim) {
  return { retries: [{ node: someStep(sim), note: `note-${sim.run.seq}.` }] };
}

function someRetry(sim) {
  return { node: someNode(sim), note: sim.random.pick([undefined, `note-${sim.run.seq}.`]) };
}

function sentBack({ run }) {
  return [...run.nodes].flatMap(([id, { earlier }]) => (earlier ? id : []));
}

function keepEarlier(sim) {
  return { node: sim.random.pick(sentBack(sim)) ?? someNode(sim), paths: [], keepEarlier: true };
}

function somePaths(sim) {
  const { run, random } = sim;
  const [node] = [...run.nodes].find(([, { outside }]) => outside.length > 0) ?? [someNode(sim)];
  const record = nodeRun(run, node);
  const any = [{ repo: ".", path: random.pick(FILES) }];
  const folder = [{ repo: ".", path: "out/" }];
  const paths = random.pick([record.outside, record.outside, changedPaths(record), any, folder]);
  return { node, paths: paths.length > 0 ? paths : any };
}

function amendment(sim, edit) {
  const draft = draftOf(latestProposal(sim.run));
  edit(draft, sim.random);
  const proposal = proposalOf(draft, `h${sim.run.seq}`);
  return { kind: "amend", proposal, rerun: nodesToRerun(sim.run, proposal.plan) };
}

function someAmendment(sim) {
  const asked = amendment(sim, sim.random.pick(Object.values(EDITS)));
  return sim.random.chance(0.3) ? { ...asked, rerun: [] } : asked;
}

/** The decisions that lead on from a state. None gives up a node or the run. */
export function waysOn(sim, state) {
  if (state === "over-budget") return [amendment(sim, raiseCeilings)];
  const strays = [...sim.run.nodes].filter(([, record]) => record.state === "out-of-scope");
  // Resuming gives another go to candidates that failed, but not to those that strayed.
  const lost = sim.run.proposal.plan.nodes.filter(
    ({ id, swarm }) => swarm && failureCause(nodeRun(sim.run, id)) === "swarm",
  );
  return [
    { kind: "approve" },
    ...waysPastConflict(sim),
    { kind: "continue", withoutSending: true },
    ...strays.map(([node, { outside }]) => ({ kind: "drop", node, paths: outside })),
    ...lost.map(({ id }) => ({ kind: "retry", retries: [{ node: id }] })),
    { kind: "resume" },
    LAND,
  ];
}
