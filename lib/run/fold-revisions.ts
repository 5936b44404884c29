import { candidatesOf } from "../plan/design/subtasks";
import { includesPath, type RepoPath } from "../plan/outcome";
import { mayWrite } from "../plan/scope";
import { fenced } from "../text/markdown";
import { sameValue } from "./amendment";
import { isOpen } from "./conversation";
import { judge } from "./fold-checks";
import { setAside, tell } from "./fold-conversation";
import { update } from "./fold-nodes";
import { reopen } from "./fold-stages";
import { NOT_STARTED, type NodeRun } from "./node-run";
import { isProtected } from "./policies/protected";
import { baseHeads, sameHeads, type Proposal } from "./proposal";
import {
  checkpointBefore,
  locate,
  nodeRun,
  rivalsOf,
  runStages,
  type Checkpoint,
  type Run,
} from "./run";
import type { Stage } from "./stages";

const AMENDED_NOTE =
  "The plan was amended after your last attempt. Bring your work in line with the task and the " +
  "interface contracts as they now stand.";

/** An amendment asked for another attempt, and none has ended well since. */
export function owesAmendedWork({ conversation }: NodeRun): boolean {
  return conversation.some(
    (one) => one.from === "wavegate" && isOpen(one) && one.text.startsWith(AMENDED_NOTE),
  );
}

/** Puts a waiting amendment in force. Spend stays, and so does all work that it leaves alone. */
export function applyAmendment(run: Run): void {
  if (!run.amendment) return;
  const { proposal, rerun } = run.amendment;
  const before = run.proposal;
  const stagesBefore = runStages(run);
  noteRemoved(run, proposal);
  run.proposal = proposal;
  run.amendment = null;

  if (!sameHeads(baseHeads(before), baseHeads(proposal))) run.heads = baseHeads(proposal);

  const candidates = proposal.plan.nodes
    .filter(({ id }) => rerun.includes(id))
    .flatMap(candidatesOf);
  for (const id of [...run.nodes.keys()]) {
    const again = rerun.includes(id) || candidates.some((candidate) => candidate.id === id);
    const granted = standingGrants(run, id);
    const claimed = nodeRun(run, id).claimed.filter((file) => includesPath(granted, file));
    update(run, id, { granted, claimed });
    if (!again) continue;
    update(run, id, { state: "pending", request: {} });
    tell(
      run,
      id,
      "wavegate",
      [AMENDED_NOTE, ...unwrittenScaffolds(before, proposal, rerun)].join("\n\n"),
    );
  }

  const members = (stage?: Stage): unknown => [stage?.key, stage?.nodes.map(({ id }) => id).sort()];
  const stages = runStages(run);
  const firstAffected = stages.find(
    (stage, index) =>
      !sameValue(members(stage), members(stagesBefore[index])) ||
      stage.nodes.some(({ id }) => rerun.includes(id) || nodeRun(run, id).state === "out-of-scope"),
  );
  // Merging the new last stage again takes removed waves off the result branch.
  const lastIfShortened = stages.length < stagesBefore.length && stages.findLast((s) => s.merges);
  const first = firstAffected ?? lastIfShortened;
  if (first) reopen(run, first);
  judge(run);
}

/** Taking a node out of the plan drops it, so ending the run must not keep its work either. */
function noteRemoved(run: Run, { plan }: Proposal): void {
  const isRemoved = ({ id }: { id: string }): boolean =>
    !plan.nodes.some((node) => node.id === id) &&
    !!run.contents.work.get(id)?.some(({ changes }) => changes.length > 0);
  const stage = runStages(run).find(({ nodes }) => nodes.some(isRemoved));
  const without = stage && checkpointBefore(run, stage);
  const known = run.withoutDropped?.contents.work.size ?? Infinity;
  if (without && without.contents.work.size < known) run.withoutDropped = without;
}

/** Unless the scaffold step runs again, a worktree still holds the old version of these. */
function unwrittenScaffolds(before: Proposal, { plan }: Proposal, rerun: string[]): string[] {
  if (plan.nodes.some(({ id, role }) => role === "scaffold" && rerun.includes(id))) return [];
  return plan.dossier.scaffolds
    .filter((one) => !before.plan.dossier.scaffolds.some((old) => sameValue(old, one)))
    .map(
      ({ path, contents }) =>
        `The scaffold ${path} now declares this, whatever your worktree has:\n\n${fenced(contents)}`,
    );
}

/** A grant lapses when the plan gives the file to a rival, and a claim also once it is protected. */
function standingGrants(run: Run, id: string): RepoPath[] {
  const { granted, claimed } = nodeRun(run, id);
  const node = locate(run, id)?.node;
  const rivals = rivalsOf(run, id);
  return granted.filter(
    (file) =>
      !rivals.some(({ owns }) => mayWrite(owns, [], file.repo, file.path)) &&
      !(node && includesPath(claimed, file) && isProtected(run.proposal, node, file)),
  );
}

/** The first stage behind the gate after `wave`, which for 0 is the approval. */
export function stageAfterWave(run: Run, wave: number): Stage | undefined {
  const stages = runStages(run);
  return stages[wave === 0 ? 0 : stages.findLastIndex((stage) => stage.wave === wave) + 1];
}

/** Later nodes start afresh. Their attempts stay, since those hold the spend and name the refs. */
export function rewind(run: Run, wave: number): void {
  const stages = runStages(run);
  const first = stageAfterWave(run, wave);
  if (!first) return;
  run.amendment = null;
  returnTo(run, checkpointBefore(run, first));
  reopen(run, first);

  const index = stages.indexOf(first);
  for (const { id } of stages
    .slice(index)
    .flatMap(({ nodes, subtasks }) => [...nodes, ...subtasks])) {
    const { attempts, holdsWorktree } = nodeRun(run, id);
    const conversation = setAside(nodeRun(run, id));
    run.nodes.set(id, { ...NOT_STARTED, attempts, conversation, holdsWorktree, rewound: true });
  }
  const gated = stages[index - 1];
  const record = gated && run.stages.get(gated.key);
  const kept = stages.slice(0, index).map(({ key }) => key);
  run.repairs = run.repairs.filter(({ stage }) => kept.includes(stage));
  // A person who goes back to a gate wants to stand there, so no policy passes it.
  if (record)
    run.stages.set(gated.key, { ...record, continued: false, passed: [], auto: { kind: "held" } });
  else run.approved = false;
}

export function returnTo(run: Run, { heads, contents }: Checkpoint): void {
  run.heads = heads;
  run.contents = contents;
  run.withoutDropped = null;
}
