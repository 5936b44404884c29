// What a brief says to the roles that only designs have, and about a node with its own schema.
import { draftPath, type Step } from "../plan/design/authored-step";
import { bullets, document, fenced, inlineCode, paragraphs } from "../text/markdown";
import type { Plan, PlanNode } from "../plan/plan";
import { contractLines, STUB_MARKER } from "../plan/design/step-stub";
import type { WorkerKind } from "../plan/worker-choice";
import type { Message } from "../run/conversation";
import type { Candidate } from "../run/design/swarm";
import { conversationSections } from "./conversation";

const MAX_INPUT = 20_000;

/** An earlier node that a node names among its inputs. */
export interface Input {
  node: string;
  result?: unknown;
  /** A script's exit status. */
  exit?: number;
  /** Why it did not run. */
  skipped?: string;
}

export interface Feedback {
  conversation?: Message[];
  /** Whether, and how, a person may be asked. */
  asking?: string;
  /** How the last attempt failed, when Wavegate found the fault itself. */
  failure?: { message: string; output: string };
}

export const REFEREE_SCHEMA = {
  type: "object",
  properties: {
    winner: { type: ["string", "null"], description: "The name of the best candidate." },
    reason: { type: "string" },
  },
};

export const AUTHOR_SCHEMA = {
  type: "object",
  properties: { path: { type: "string" }, notes: { description: "What a reader should know." } },
};

export function handIn(what: string): string {
  return `End with ${what}. Hand it in through your structured output tool if you have one, and otherwise as your last message or in the file that $WAVEGATE_RESULT names.`;
}

export function feedbackSections({
  conversation = [],
  failure,
}: Feedback): [string, string | undefined][] {
  return [
    ...conversationSections(conversation),
    ["Why the last attempt failed", failure && paragraphs(failure.message, fenced(failure.output))],
  ];
}

export function describeInputs(plan: Plan, node: PlanNode, known: Input[] = []): string {
  const describe = (name: string): string => {
    const source = plan.nodes.find(({ id }) => id === name);
    if (!source) return `Read ${inlineCode(name)}.`;
    const { result, exit, skipped } = known.find((input) => input.node === name) ?? {};
    if (skipped) return `${name} did not run. ${skipped}`;
    if (result === undefined) return `${name} has no result yet.`;
    const json = JSON.stringify(result, null, 2);
    const cut = json.length > MAX_INPUT ? "It is cut off here." : "";
    const asked =
      source.gate && `At ${name}, a person was asked:\n${source.task.replace(/^/gm, "> ")}`;
    const exited = exit === undefined ? "" : `${name} exited with ${exit}.`;
    return paragraphs(
      asked,
      exited,
      `The result of ${name}:`,
      fenced(json.slice(0, MAX_INPUT)),
      cut,
    );
  };
  return paragraphs(...(node.inputs ?? []).map(describe));
}

export function authorBrief(
  plan: Plan,
  node: PlanNode,
  step: Step,
  feedback: Feedback & { worker?: WorkerKind },
): string {
  const draft = draftPath(step, feedback.worker);
  return document(`${plan.title}: ${node.id}`, [
    ["Task", paragraphs(`Write a ${step.runtime} script.`, step.purpose)],
    ["What the run needs it for", node.task],
    ...feedbackSections(feedback),
    [
      "Your file",
      `${draft} holds a stub or an earlier version. Read it, then replace it. The finished file must not contain ${STUB_MARKER}. No other change is kept.${draft === step.path ? "" : ` Wavegate puts it at ${step.path}.`}`,
    ],
    ["Contract", bullets([...contractLines(step), "It starts in the root of the repository."])],
    ["Questions", feedback.asking],
    ["Rules", handIn('{"path": …, "notes": …} as JSON')],
  ]);
}

export function refereeBrief(
  plan: Plan,
  node: PlanNode,
  candidates: Candidate[],
  feedback: Feedback,
): string {
  const describe = ({ id, fault, start, commit }: Candidate): string =>
    fault ? `${id} cannot win. ${fault}` : `${id} passed. See it with: git diff ${start} ${commit}`;
  return document(`${plan.title}: ${node.id}`, [
    ["Task", "Several workers did the same job. Choose the one whose work should be merged."],
    ["Their job", node.task],
    ...feedbackSections(feedback),
    ["Acceptance, already run on each", bullets(node.acceptance?.map((s) => s.command) ?? [])],
    ["Candidates", bullets(candidates.map(describe))],
    ["Questions", feedback.asking],
    ["Rules", `Nothing that you change is kept. ${handIn('{"winner": …, "reason": …} as JSON')}`],
  ]);
}
