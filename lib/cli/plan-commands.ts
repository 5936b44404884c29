import type { Command } from "commander";
import type { Options } from "../settings/settings";
import { inert } from "../text/inert";
import { runFlagsIn, withJson, withProgress, withRunFlags } from "./flags";
import type { Following } from "./follow";
import { printJson, table, tell, type Printing } from "./output";

export function addPlanCommands(program: Command): void {
  withJson(program.command("validate <plan...>"))
    .description("report each plan's findings, waves and ownership")
    .action(validate);

  withJson(program.command("draw <plan|run>"))
    .description("write the viewer as one offline HTML file")
    .requiredOption("-o, --output <file>", "the file to write")
    .action(draw);

  withJson(program.command("install <design>"))
    .description("write a design's agents, step stubs and runbook")
    .action(install);

  withRunFlags(withProgress(program.command("run <plan>")))
    .description("create a run that awaits approval, or pick up the plan's unfinished one")
    .option("--dry-run", "print the waves and leave nothing behind")
    .option("--fresh", "create a new run even if one is unfinished")
    .action((file: string, options: RunOptions) => (options.dryRun ? dryRun : run)(file, options));

  withRunFlags(withProgress(program.command("do [task]")))
    .description("create a run of one worker that owns the repository, for approval")
    .option("--scout <scout>", "take the task from a scout that judged it not suitable")
    .action(doOne);
}

interface RunOptions extends Following {
  dryRun?: boolean;
  fresh?: boolean;
}

async function validate(files: string[], { json }: Printing): Promise<void> {
  const { validatePlans } = await import("../pages/validate");
  const { describeValidation } = await import("./print-findings");
  const results = validatePlans(files);
  if (json) printJson(results);
  else console.log(results.map(describeValidation).join("\n\n"));
  if (!results.every(({ ok }) => ok)) process.exitCode = 1;
}

async function draw(subject: string, options: Printing & { output: string }): Promise<void> {
  const { drawToFile } = await import("../pages/offline-file");
  await drawToFile(subject, options.output, process.cwd());
  if (options.json) printJson({ file: options.output });
  else console.log(inert(`Wrote ${options.output}.`));
}

async function install(file: string, { json }: Printing): Promise<void> {
  const { installDesign } = await import("../control/install");
  const files = await installDesign(process.cwd(), file);
  if (json) printJson({ files });
  else console.log(table(files.map(({ action, path }) => [action, inert(path)])));
}

async function dryRun(file: string, options: RunOptions): Promise<void> {
  const { dryRun } = await import("../pages/dry-run");
  const { describeProposal } = await import("./print-plan");
  const { findingLines, waveLines } = await import("./print-findings");
  const { proposal, ...result } = await dryRun(
    process.cwd(),
    file,
    runFlagsIn(options),
    options.fresh,
  );
  if (options.json) return printJson({ dryRun: true, ...result });
  await tellChoices(result, options);

  const withoutProposal = [...waveLines(result.waves), ...findingLines(result.findings)];
  console.log(proposal ? describeProposal(proposal) : withoutProposal.join("\n"));
  const lead = result.waves.length > 0 ? "Before it can run: " : "";
  if (result.obstacle) console.log(inert(`\n${lead}${result.obstacle}`));
  console.log("\nThis was a dry run. Nothing was started or stored.");
}

async function run(file: string, options: RunOptions): Promise<void> {
  const { startRun } = await import("../control/start");
  const { askAtGates, follow } = await import("./follow");
  const request = { flags: runFlagsIn(options), fresh: options.fresh ?? false };
  const { run, notice, ...used } = await startRun(process.cwd(), file, request);
  await tellChoices(used, options);
  if (notice) tell(inert(notice), options);
  await askAtGates(await follow(run, options, true), options);
}

async function doOne(
  task: string | undefined,
  options: Following & { scout?: string },
  command: Command,
): Promise<void> {
  const { scout } = options;
  if (Boolean(scout) === Boolean(task?.trim()))
    command.error(
      scout ? "error: --scout takes no text" : "error: say what should be done, in quotes",
    );
  const { doTask } = await import("../control/do-task");
  const { askAtGates, follow } = await import("./follow");
  const run = await doTask(process.cwd(), scout ? { scout } : (task ?? ""), runFlagsIn(options));
  await askAtGates(await follow(run, options, true), options);
}

async function tellChoices(
  { choices = {}, detected = {} }: { choices?: Options; detected?: Options },
  printing: Printing,
): Promise<void> {
  const { describeChoices } = await import("./print-choices");
  const text = describeChoices(choices, detected);
  if (text) tell(text, printing);
}
