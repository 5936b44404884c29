import { once } from "node:events";
import type { Command } from "commander";
import type { transcriptEntries } from "../pages/transcripts";
import type { Run } from "../run/run";
import { inert } from "../text/inert";
import { wholeNumber, withJson } from "./flags";
import { printJson, stateWord, styled, table, type Printing } from "./output";

type Entry = ReturnType<typeof transcriptEntries> extends AsyncGenerator<infer Item> ? Item : never;

export function addReadingCommands(program: Command): void {
  withJson(program.command("status [run]"))
    .description("show a run, or list this repository's runs")
    .option("--wave <n>", "review an earlier wave", wholeNumber(0))
    .action((id: string | undefined, options: Printing) =>
      id === undefined ? list(options) : status(id, options),
    );
  withJson(program.command("logs <run> <node>"))
    .description("print a node's transcript")
    .option("-f, --follow", "go on printing while it works")
    .action(logs);
  withJson(program.command("diff <run> [node]"))
    .description("print what a run, or one node, changed")
    .action(diff);
}

async function withLatestRequests(run: Run): Promise<Run> {
  if (run.requests.length === 0) return run;
  return (await import("../control/follow-requests")).followRequests(run);
}

async function status(id: string, { json, wave }: Printing & { wave?: number }): Promise<void> {
  const { loadRun } = await import("../pages/runs");
  const { reportOf, statusOf } = await import("../pages/run-report");
  const { describeStatus } = await import("./print-run");
  const run = await withLatestRequests(await loadRun(id));
  if (json) printJson(statusOf(run));
  else console.log(describeStatus(await reportOf(run, wave)));
}

async function list({ json }: Printing): Promise<void> {
  const { listRunsHere, loadRun } = await import("../pages/runs");
  const { statusOf } = await import("../pages/run-report");
  const { runs, problems } = await listRunsHere(process.cwd());
  problems.forEach((problem) => console.error(inert(problem)));
  if (json) {
    const statuses = [];
    for (const { id } of runs) statuses.push(statusOf(await loadRun(id)));
    return printJson(statuses);
  }
  const rows = runs.map(({ id, state, wave, waves, title }) => [
    id,
    stateWord(state),
    `wave ${wave} of ${waves}`,
    inert(title),
  ]);
  console.log(table(rows, "") || 'No runs yet. Start one with "wavegate run PLAN".');
}

async function logs(
  id: string,
  node: string,
  options: Printing & { follow?: boolean },
): Promise<void> {
  const { transcriptEntries } = await import("../pages/transcripts");
  const collected: Entry[] = [];
  let attempt = 1;
  for await (const entry of transcriptEntries(id, node, options.follow ?? false)) {
    if (options.json) {
      collected.push(entry);
      continue;
    }
    if (entry.attempt !== attempt) console.log(styled("bold", `Attempt ${entry.attempt}`));
    attempt = entry.attempt;
    if (!process.stdout.write(`${describeEntry(entry)}\n`)) await once(process.stdout, "drain");
  }
  if (options.json) printJson(collected);
}

function describeEntry(entry: Entry): string {
  switch (entry.type) {
    case "text":
      return inert(entry.text);
    case "call":
      return styled("cyan", `> ${entry.name} ${entry.input}`.trimEnd());
    case "call-result":
      return styled(entry.failed ? "red" : "dim", entry.output);
    case "refused":
      return styled("red", `Refused ${entry.name}: ${entry.reason}`);
    case "notice":
      return styled("yellow", entry.text);
  }
}

async function diff(id: string, node: string | undefined, { json }: Printing): Promise<void> {
  const { loadRun } = await import("../pages/runs");
  const { patchOf } = await import("../pages/changes");
  const { printPatch } = await import("./print-patch");
  await printPatch(patchOf(await loadRun(id), node), json ? { run: id, node: node ?? null } : null);
}
