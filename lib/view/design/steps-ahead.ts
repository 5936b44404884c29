import { isOwnGate } from "../../plan/design/gate-answers";
import { authorId, verificationId } from "../../plan/design/subtasks";
import { notesFor } from "../../run/conversation";
import { isStepAhead } from "../../run/design/authoring";
import { currentStage, locate, nodeRun, runStages, type Run } from "../../run/run";
import { allows } from "../gate/offers";
import { STEP_MARKS, type StepView } from "../step-view";
import type { Mark } from "../states";

/** An authored step that has yet to run for real, as a gate shows it. */
export interface StepAhead {
  node: string;
  path: string;
  source: string;
  mark: Mark;
  /** Who wrote it. */
  origin: string;
  /** What has run of it, and what happens next. */
  standing: string;
  /** What its author was last told. */
  note?: string;
  /** This is the place to read it: no later gate of the design is sure to come before it. */
  isNext: boolean;
}

export function stepsAhead(run: Run, onDisk: StepView[]): StepAhead[] {
  const current = currentStage(run);
  if (!current || !allows(run, "retry")) return [];
  const sure = run.proposal.plan.nodes.filter((node) => isOwnGate(node) && !node.when);
  const later = runStages(run).slice(runStages(run).indexOf(current) + 1);
  const gated = later.findIndex(({ gates }) => sure.some(({ id }) => gates.includes(id)));
  const next = gated === -1 ? later : later.slice(0, gated + 1);
  return onDisk.flatMap((step) => {
    const { node, path, source, status, byPerson } = step;
    if (!source || status === "stub" || !isStepAhead(run, node)) return [];
    const author = nodeRun(run, authorId(node));
    const notes = byPerson ? [] : notesFor(author, author.attempts.length);
    const stage = locate(run, node)?.stage;
    return {
      ...{ node, path, source },
      mark: STEP_MARKS[status],
      origin: byPerson ? "Edited by hand" : "Code written by an agent",
      standing: standingOf(run, step),
      note: notes.map(({ text }) => text).join("\n\n") || undefined,
      isNext: !!stage && [current, ...next].includes(stage),
    };
  });
}

function standingOf(run: Run, { node, status, byPerson }: StepView): string {
  const isConfined = run.proposal.settings.sandbox.level === "confined";
  if (status === "verified")
    return `Its sample has run, ${isConfined ? "in the sandbox" : "without a sandbox"}. These bytes are what will run for real.`;
  const hasFailed = nodeRun(run, verificationId(node)).state === "failed";
  if (!byPerson) return "It will not run for real as it is.";
  return hasFailed
    ? "It is kept as it is. Mend it and have it verified again, or send it back to an author."
    : "It is kept as it is, and verified before anything else runs.";
}
