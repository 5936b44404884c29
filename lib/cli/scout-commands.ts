import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { Command, Option } from "commander";
import { inert } from "../text/inert";
import { runFlagsIn, withJson, withRunFlags } from "./flags";
import { printJson, type Printing } from "./output";

const RUN_ONLY = /^--(repo|notify|max-dispatches|temporal.*|git-remote|heartbeat-seconds)$/;

interface ScoutOptions extends Printing {
  output?: string;
  revise?: string;
  from?: string;
  critic?: boolean;
  detach?: boolean;
  follow?: string;
  stop?: string;
}

export function addScoutCommands(program: Command): void {
  const command = withJson(program.command("scout [feature]"))
    .description("judge whether a feature suits parallel agents, and write its plan")
    .option("-o, --output <file>", "a new file (default: docs/IMPL/IMPL-<slug>.yaml)")
    .addOption(
      new Option("--revise <file>", "change this plan; the text is your comments").conflicts(
        "output",
      ),
    )
    .addOption(
      new Option(
        "--from <file|issue>",
        "plan from a specification, a task list or an issue",
      ).conflicts(["revise", "follow", "stop"]),
    )
    .option("--critic", "have a second agent check each brief against the code")
    .option("--detach", "return as soon as the scout has started")
    .option("--follow <scout>", "show a scout that was started earlier")
    .option("--stop <scout>", "stop a running scout")
    .addHelpText(
      "after",
      "\nThe ceilings on calls, minutes, dollars and tokens are the scout's, over all its drafts.",
    )
    .action(scout);
  withRunFlags(new Command())
    .options.filter(({ long = "" }) => !RUN_ONLY.test(long))
    .forEach((option) => command.addOption(option));

  withJson(program.command("undo <plan>"))
    .description("take back the last save or revision of a plan")
    .option("--redo", "bring back what was undone")
    .action(undo);

  withJson(program.command("export <run>"))
    .description("write a run's plan with its state and reports")
    .option("-o, --output <file>", "the file to write (default: standard output)")
    .action(exportTo);
}

async function scout(
  request: string | undefined,
  options: ScoutOptions,
  command: Command,
): Promise<void> {
  const earlier = options.stop ?? options.follow;
  if (Boolean(earlier) === Boolean(request?.trim() || options.from)) {
    command.error(
      earlier
        ? "error: --follow and --stop take no text"
        : `error: say ${options.revise ? "what should change" : "what the feature is"}, in quotes`,
    );
  }
  const { followScout } = await import("./follow-scout");
  const { startScout, stopScout } = await import("../control/scout");
  if (earlier) {
    if (options.stop) await stopScout(earlier, "cli");
    return followScout(earlier, options);
  }
  const { output, revise, from, critic = false } = options;
  const asked = {
    request: request ?? "",
    output,
    revise,
    from,
    critic,
    flags: runFlagsIn(options),
  };
  const { id } = await startScout(process.cwd(), { ...asked, by: "cli" });
  await followScout(id, options);
}

async function undo(plan: string, options: Printing & { redo?: boolean }): Promise<void> {
  const { undoSave } = await import("../control/undo");
  const { patchBetween } = await import("../text/patch");
  const undone = await undoSave(process.cwd(), plan, { by: "cli", redo: options.redo });
  const { file, run, notice = null, before, text } = undone;
  if (options.json) return printJson({ file, run, notice });
  const lines = [
    patchBetween(before, text)?.trimEnd(),
    `Wrote ${plan}.`,
    run && `${run} awaits approval of it.`,
    notice,
  ];
  console.log(inert(lines.filter(Boolean).join("\n")));
}

async function exportTo(id: string, options: Printing & { output?: string }): Promise<void> {
  const { exportRun } = await import("../pages/export");
  const { text, value } = await exportRun(id);
  const file = options.output;
  if (file === undefined) return options.json ? printJson(value) : void process.stdout.write(text);

  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, /\.json$/i.test(file) ? `${JSON.stringify(value, null, 2)}\n` : text);
  if (options.json) printJson({ run: id, file });
  else console.log(inert(`Wrote ${file}.`));
}
