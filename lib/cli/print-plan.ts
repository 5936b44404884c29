import { termsOf } from "../pages/run-report";
import type { Proposal } from "../run/proposal";
import { exactUsd } from "../text/dollars";
import { inert } from "../text/inert";
import { plural } from "../text/plural";
import { styled, table } from "./output";
import { findingLines, waveLines } from "./print-findings";

export function describeProposal(proposal: Proposal): string {
  const { waves, terms } = termsOf(proposal);
  const { maxWorkers, maxCalls, maxMinutes, maxWaves, maxUsd, maxTokens } = proposal.budget;
  const budget = [
    `${plural(maxWorkers, "worker")} at once`,
    `${plural(maxCalls, "call")} and ${plural(maxMinutes, "minute")} each`,
    plural(maxWaves, "wave"),
    maxUsd === null ? "no dollar cap" : exactUsd(maxUsd),
    ...(maxTokens === null ? [] : [plural(maxTokens, "token")]),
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
