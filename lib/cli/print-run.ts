import type { RunReport } from "../pages/run-report";
import type { Status } from "../run/status";
import { exactUsd } from "../text/dollars";
import { inert } from "../text/inert";
import { commandLine } from "./command-line";
import { describeGateQuestions, describeStepAhead } from "./print-design";
import { paragraphs, stateWord, styled, table } from "./output";
import { describeComments } from "./print-comments";
import {
  describeChecks,
  describeContracts,
  describeReports,
  describeSurprise,
  describeWaysOn,
  describeWorkers,
  indent,
} from "./print-gate";
import { describeHandsOn } from "./print-hands-on";
import { describeLanding } from "./print-landing";
import { describeClosing, describeNext, describeRevised } from "./print-outlook";
import { describeProposal } from "./print-plan";
import { describeLiveQuestion } from "./print-questions";

function heading({ run, state, wave, waiting, ...status }: Status): string {
  const reason = status.reason ?? waiting;
  const place = wave > 0 ? `, wave ${wave}` : "";
  return `${styled("bold", run)}: ${stateWord(state)}${place}${reason ? `\n${inert(reason)}` : ""}`;
}

/** The wave that has just ended, and what can be done about it. */
export function describeStop(report: RunReport): string {
  const { status, proposal, gate } = report;
  const body =
    status.state === "awaiting-approval"
      ? [describeProposal(proposal)]
      : [typeof gate !== "string" && describeWorkers(gate)];
  return paragraphs(heading(status), ...body, ...describeGate(report));
}

export function describeStatus(report: RunReport): string {
  const { status } = report;
  const rows = status.nodes.map(({ id, wave, state, attempts, calls, ref }) => [
    String(wave ?? ""),
    inert(id),
    stateWord(state),
    String(attempts),
    attempts === 0 ? "" : String(calls ?? "unknown"),
    ref ?? "",
  ]);
  const head = ["Wave", "Node", "State", "Attempts", "Calls", "Work"].map((name) =>
    styled("dim", name),
  );
  const spend = `Spent: ${status.usd === null ? "unknown dollars" : exactUsd(status.usd)}, ${status.tokens ?? "unknown"} tokens`;
  const branch = inert(`Result: ${status.branch} at ${status.head.slice(0, 10)}`);
  return paragraphs(
    heading(status),
    table([head, ...rows]),
    `${branch}\n${spend}`,
    ...describeGate(report),
  );
}

function describeAmendment({ patch, rerun }: RunReport): string {
  return paragraphs(
    patch && `The amendment changes the plan:\n${indent(inert(patch.trimEnd()))}`,
    rerun.length > 0 && inert(`Runs again: ${rerun.join(", ")}`),
  );
}

function describeGate(report: RunReport): string[] {
  const { status, gate, withdrawn, landed, questions } = report;
  const { run, state } = status;
  const leftOut = inert(withdrawn ?? "");
  if (state === "awaiting-approval") {
    const commands = ["approve", "reject"].map((command) => `  ${commandLine(run, command)}`);
    const asked = typeof gate === "string" ? [] : gate.outlook.questions;
    return [
      describeAmendment(report),
      leftOut,
      describeGateQuestions(run, "approve", asked),
      ["Nothing runs until you approve:", ...commands].join("\n"),
    ];
  }
  if (typeof gate === "string") return [inert(gate)];
  const isOver = state === "done" || state === "ended";
  const merged = (status.repos ?? [status]).some(({ base, head }) => base !== head);
  const facts = [
    leftOut,
    describeRevised(gate),
    state === "running" && "The runner works on in the background.",
    state === "awaiting-continue" && describeNext(gate),
    isOver && merged && `The work is on ${status.branch}.`,
    status.landing && `${gate.verdict.title}. ${gate.verdict.detail ?? ""}`,
    ...(status.requests?.every((one) => one.state === "merged") ? [] : landed).map(
      (place) => `The work is in ${place}.`,
    ),
    describeLanding(gate.outlook.landing),
  ];
  return [
    describeReports(gate),
    gate.begun ? describeChecks(gate) : "",
    describeContracts(status.contracts),
    ...gate.surprises.map((surprise) => describeSurprise(gate, surprise)),
    gate.decided.map((item) => describeSurprise(gate, item)).join("\n"),
    ...gate.steps.map((step) => describeStepAhead(run, step)),
    describeGateQuestions(run, "continue", gate.outlook.questions),
    ...questions.map((question) => describeLiveQuestion(run, question)),
    describeComments(run, gate.comments),
    describeHandsOn(gate),
    ...(isOver ? describeClosing(gate) : []),
    inert(facts.filter(Boolean).join("\n")),
    describeWaysOn(gate),
  ];
}
