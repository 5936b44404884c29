import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Command } from "commander";
import { withJson } from "./flags";
import { inert, printJson, type Printing } from "./output";

export function addScoutCommands(program: Command): void {
  withJson(program.command("export <run>"))
    .description("write a run's plan with its state and reports")
    .option("-o, --output <file>", "the file to write (default: standard output)")
    .action(exportTo);
}

async function exportTo(id: string, options: Printing & { output?: string }): Promise<void> {
  const { exportRun } = await import("../control/export");
  const { text, value } = await exportRun(id);
  const file = options.output;
  if (file === undefined) return options.json ? printJson(value) : void process.stdout.write(text);

  await mkdir(path.dirname(file), { recursive: true });
  await writeFile(file, /\.json$/i.test(file) ? `${JSON.stringify(value, null, 2)}\n` : text);
  if (options.json) printJson({ run: id, file });
  else console.log(inert(`Wrote ${file}.`));
}
