import { headline } from "../plan/headline";
import { plural } from "../text/plural";
import { changedPaths, hasSucceeded, spentBy, workerAttempts } from "./node-run";
import { hasPassedChecks, nodeRun, runStages, stageRun, totalSpend, type Run } from "./run";
import { stageTitle, type Stage } from "./stages";

const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, " ").trim();

function mergedStages(run: Run): Stage[] {
  return runStages(run).filter((stage) => hasPassedChecks(stageRun(run, stage).merge));
}

function workLines(run: Run, stage: Stage): string[] {
  return stage.nodes.flatMap((node) => {
    const record = nodeRun(run, node.id);
    if (!hasSucceeded(record)) return [];
    const count = plural(changedPaths(record).length, "file");
    return oneLine(`- ${node.id}: ${headline(node) || "no description"} (${count})`);
  });
}

export function runTitle(run: Run): string {
  return oneLine(run.proposal.plan.title);
}

/** The message of the commit that lands a run. */
export function landingMessage(run: Run, squash: boolean): string {
  const subject = squash
    ? runTitle(run)
    : `Merge ${run.proposal.repos[0].branch}: ${runTitle(run)}`;
  const work = mergedStages(run).flatMap((stage) => workLines(run, stage));
  return [subject, "", ...work, "", `Wavegate-Run: ${run.id}`, ""].join("\n");
}

/** Markdown: what merged, the checks on the final tree, and the cost. */
export function pullRequestBody(run: Run): string {
  const stages = mergedStages(run);
  const last = stages.at(-1);
  const results = (last && stageRun(run, last).merge?.results) ?? [];
  const checks = results.map(({ command, exit }) =>
    oneLine(`- ${exit === 0 ? "passed" : `failed with ${exit}`}: \`\` ${command} \`\``),
  );
  const { usd, tokens, calls, ms } = totalSpend(run);
  const silent = [...run.nodes].filter(
    ([, record]) => workerAttempts(record).length > 0 && spentBy(record).usd === null,
  );
  return [
    "## Summary",
    ...stages.flatMap((stage) => [`**${stageTitle(stage)}**`, workLines(run, stage).join("\n")]),
    "## Checks",
    checks.join("\n") || "No check ran.",
    "## Cost",
    [
      `- Dollars: ${usd === null ? "unknown" : `${silent.length > 0 ? "at least " : ""}$${usd.toFixed(2)}`}`,
      `- Tokens: ${tokens ?? "unknown"}`,
      `- Tool calls: ${calls ?? "unknown"}`,
      `- Worker time: ${(ms / 60_000).toFixed(1)} minutes`,
    ].join("\n"),
    `Wavegate run \`${run.id}\`.`,
  ].join("\n\n");
}
