import { termsOf } from "../pages/terms";
import { wavesOf } from "../plan/waves";
import type { Proposal } from "../run/proposal";
import { exactUsd } from "../text/dollars";
import { inert } from "../text/inert";
import { plural } from "../text/plural";
import { commandsOf } from "../view/commands";
import { recommendsAssisted } from "../view/policy-terms";
import { MODE_WORDS } from "../view/setup";
import { describeWholeOwners, listView, ownsEverything, WHOLE_REPOSITORY } from "../view/task-list";
import { termGroups } from "../view/terms";
import { styled, table } from "./output";
import { findingLines, waveLines } from "./print-findings";

export function describeProposal(proposal: Proposal): string {
  const { plan, settings } = proposal;
  const terms = termGroups(termsOf(proposal), plan)
    .flat()
    .filter(({ routine }) => !routine)
    .map(({ label, mark, text, note }) => [
      label,
      [mark?.label ?? text, note].filter(Boolean).join(". "),
    ]);
  const commands = commandsOf(plan, settings).map(({ purpose, command, remarks }) => [
    purpose,
    remarks.length > 0 ? `${command} (${remarks.join(", ")})` : command,
  ]);
  const { maxWorkers, maxCalls, maxMinutes, maxWaves, maxUsd, maxTokens } = proposal.budget;
  const budget = [
    `${plural(maxWorkers, "worker")} at once`,
    `${plural(maxCalls, "call")} and ${plural(maxMinutes, "minute")} each`,
    plural(maxWaves, "wave"),
    maxUsd === null ? "no dollar cap" : exactUsd(maxUsd),
    ...(maxTokens === null ? [] : [plural(maxTokens, "token")]),
  ].join(", ");
  const advice = `Strict. For a first run, --mode assisted is recommended. ${MODE_WORDS.assisted.about}`;
  const mode = recommendsAssisted(proposal) ? [["Mode", advice]] : [];
  const rows = [["Budget", budget], ...mode, ...terms, ...commands];
  // It comes first, since it decides whether the rest is worth reading.
  const landed = proposal.warnings.filter(({ code }) => code === "LANDED");
  return [
    ...landed.map(({ message, remedy }) => `${styled("yellow", `${message} ${remedy}`)}\n`),
    styled("bold", proposal.plan.title),
    ...waveLines(wavesOf(plan)),
    ...taskLines(plan),
    "",
    table(rows.map(([name = "", value = ""]) => [styled("dim", name), inert(value)])),
    ...findingLines(proposal.warnings.filter((warning) => !landed.includes(warning))),
  ].join("\n");
}

function taskLines(plan: Proposal["plan"]): string[] {
  const list = listView(plan);
  const wide = plan.nodes.filter(ownsEverything).map(({ id }) => id);
  if (!list) return wide.length > 0 ? [`  ${describeWholeOwners(wide)}`] : [];
  const shares = list.shares.flatMap(({ node, tasks, waits, wholeRepository }) => [
    inert(`  ${node}: ${tasks.map(({ id }) => id).join(", ")}`),
    ...[waits, wholeRepository && WHOLE_REPOSITORY].flatMap((remark) =>
      remark ? styled("dim", `    ${remark}`) : [],
    ),
  ]);
  return ["", inert(`${list.progress}. ${list.marking ?? ""}`), ...shares];
}
