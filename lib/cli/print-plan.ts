import { termsOf } from "../control/account";
import { exactUsd } from "../control/text";
import type { Proposal } from "../control/types";
import { findingLines, waveLines } from "./print-findings";
import { count, inert, styled, table } from "./output";

export function describeProposal(proposal: Proposal): string {
  const { waves, terms } = termsOf(proposal);
  const { maxWorkers, maxCalls, maxMinutes, maxWaves, maxUsd, maxTokens } = proposal.budget;
  const budget = [
    `${count(maxWorkers, "worker")} at once`,
    `${count(maxCalls, "call")} and ${count(maxMinutes, "minute")} each`,
    count(maxWaves, "wave"),
    maxUsd === null ? "no dollar cap" : exactUsd(maxUsd),
    ...(maxTokens === null ? [] : [count(maxTokens, "token")]),
  ].join(", ");
  const rows = [["Budget", budget], ...terms];
  return [
    styled("bold", proposal.plan.title),
    ...waveLines(waves),
    "",
    table(rows.map(([name = "", value = ""]) => [styled("dim", name), inert(value)])),
    ...findingLines(proposal.warnings),
  ].join("\n");
}
