import { describeWorkerCeilings } from "../plan/budget";
import type { CommandResult } from "../plan/work";
import { exactUsd } from "../text/dollars";
import type { Addition } from "./additions/addition";
import { describeConflict } from "./additions/describe";
import { describeBlame, type Blame } from "./blame/verdict";
import type { NodeCeiling, RunCeiling } from "./ceilings";
import { wasCutShort } from "./design/schedule-rules";
import { describeProblem } from "./node-run";
import { locate, nodeRun, type Run } from "./run";
import { stageTitle, type Stage } from "./stages";

/** Why a run cannot go on. The scheduler says which; the words are made only on the way to a person. */
export type Cause =
  | { kind: "halt"; message: string }
  | { kind: "baseline"; failed: CommandResult[] }
  | { kind: "nodes"; nodes: string[] }
  | { kind: "conflict"; node: string; paths: string[] }
  | { kind: "checks"; stage: Stage; failed: CommandResult[]; blame?: Blame }
  | { kind: "addition-conflict"; addition: Addition }
  | { kind: "addition-checks"; failed: CommandResult[] }
  | ({ kind: "run-ceiling" } & RunCeiling)
  | { kind: "node-ceiling"; node: string; ceiling: NodeCeiling }
  | { kind: "nothing-left"; node: string };

const FLAGS = {
  maxUsd: "--max-usd",
  maxTokens: "--max-tokens",
  maxDispatches: "--max-dispatches",
  maxCalls: "--max-calls",
  maxMinutes: "--max-minutes",
};

/** For the terminal, a ceiling is named with the flag that raises it. */
export function describeCause(
  run: Run,
  cause: Cause | null,
  on: "page" | "terminal",
): string | null {
  const flag = (ceiling: keyof typeof FLAGS): string =>
    on === "page" ? "" : ` (${FLAGS[ceiling]})`;
  switch (cause?.kind) {
    case undefined:
      return null;
    case "halt":
      return cause.message;
    case "baseline":
      return `The baseline is red before any work: ${describeFailures(cause.failed)}`;
    case "nodes":
      return cause.nodes.flatMap((id) => describeNode(run, id) ?? []).join(" ");
    case "conflict":
      return `${cause.node} conflicts with other work in ${cause.paths.join(", ")}. Retry or drop it.`;
    case "checks":
      return `${stageTitle(cause.stage)} fails its checks: ${describeFailures(cause.failed)}${cause.blame ? ` ${describeBlame(cause.blame)}` : ""}`;
    case "addition-conflict":
      return describeConflict(run, cause.addition);
    case "addition-checks":
      return `With what was added to it, the result fails its checks: ${describeFailures(cause.failed)}`;
    case "run-ceiling":
      return `The run has ${describeSpend(cause)}${flag(cause.ceiling)}.`;
    case "node-ceiling": {
      const { calls, minutes } = describeWorkerCeilings(run.proposal.budget);
      const used = cause.ceiling === "maxCalls" ? calls : minutes;
      return `${cause.node} has used its ${used}${flag(cause.ceiling)}.`;
    }
    case "nothing-left":
      return `${cause.node} has used what the run had left.`;
  }
}

function describeSpend({ ceiling, spent, cap }: RunCeiling): string {
  if (ceiling === "maxUsd") return `spent ${exactUsd(spent)} of ${exactUsd(cap)}`;
  return ceiling === "maxTokens" ? `used ${spent} of ${cap} tokens` : `used its ${cap} dispatches`;
}

function describeNode(run: Run, id: string): string | undefined {
  const node = locate(run, id)?.node;
  if (!node || !wasCutShort(run, node)) return describeProblem(id, nodeRun(run, id));
  return `${id} was cut short, and may have done part of its work. Check that, then retry or drop it.`;
}

function describeFailures(results: CommandResult[]): string {
  return results.map(({ command, exit }) => `"${command}" exited with ${exit}.`).join(" ");
}
