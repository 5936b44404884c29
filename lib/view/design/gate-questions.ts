import { asTyped, decidedBy } from "../../plan/design/gate-answers";
import type { Plan, PlanNode } from "../../plan/plan";
import { waitingGates } from "../../run/design/gate-status";
import { gatesAtApproval } from "../../run/design/gates";
import type { Run } from "../../run/run";
import { schedule } from "../../run/scheduler";
import { allOf } from "../../text/list";

/** What one of a design's own gates asks of whoever passes it. */
export interface GateQuestion {
  id: string;
  /** Markdown. */
  text: string;
  /** Only the first of several takes an answer, and none does at the landing. */
  answer: {
    /** What was answered when the run last stood here. It holds unless another is given. */
    earlier: string;
    /** The answers that conditions look for, and the nodes that each lets run. */
    choices: { text: string; runs: string[] }[];
    /** What becomes of it. */
    hint: string;
  } | null;
}

export function questionsOf(run: Run): GateQuestion[] {
  const { state } = schedule(run);
  const gates = run.landing ? [] : waitingGates(run, state);
  if (state !== "done" && state !== "ended") return asking(run.proposal.plan, gates, run.answers);
  return gates.map(({ id, task }) => ({ id, text: task, answer: null }));
}

export function questionsAtApproval(plan: Plan): GateQuestion[] {
  return asking(plan, gatesAtApproval(plan), new Map());
}

function asking(plan: Plan, gates: PlanNode[], answers: Run["answers"]): GateQuestion[] {
  return gates.map(({ id, task }, index) => ({
    id,
    text: task,
    answer:
      index > 0 ? null : { earlier: answers.get(id) ?? "", ...usesOf(plan, id, !!answers.get(id)) },
  }));
}

function usesOf(
  plan: Plan,
  gate: string,
  wasAnswered: boolean,
): Omit<NonNullable<GateQuestion["answer"]>, "earlier"> {
  const decided = decidedBy(plan, gate).filter(({ when }) => when?.equals !== null);
  const sought = ({ when }: PlanNode): string => asTyped(when?.equals);
  const choices = [...new Set(decided.map(sought))].map((text) => ({
    text,
    runs: decided.filter((node) => sought(node) === text).map(({ id }) => id),
  }));
  const readers = plan.nodes.filter(({ inputs }) => inputs?.includes(gate)).map(({ id }) => id);
  // Where an earlier answer stands, to give none is to give that one.
  const other = wasAnswered ? "Any other answer" : "Any other answer, or none,";
  const hint = [
    readers.length > 0 && `Your answer goes to ${allOf(readers)}.`,
    decided.length > 0 && `${other} skips ${allOf(decided.map(({ id }) => id))}.`,
  ].filter(Boolean);
  return { choices, hint: hint.join(" ") || "No later node reads it. It is kept with the run." };
}
