import type { Command } from "commander";
import { inert } from "../text/inert";
import { commandLine } from "./command-line";
import { withJson } from "./flags";
import { printJson, styled, type Printing } from "./output";

export function addReviewCommands(program: Command): void {
  withJson(program.command("comment <run> <file[:line]> <text>"))
    .description("comment on a changed file or one of its lines; send delivers it")
    .option("--to <node>", "another worker of that file than the one who wrote the line")
    .action(comment);
  withJson(program.command("uncomment <run> <number...>"))
    .description("delete comments that have not been sent")
    .action((id: string, numbers: string[], options: Printing) =>
      uncomment(id, numbers.map(Number), options),
    );
  withJson(program.command("output <run> [name]"))
    .description("print a check's whole output; without a name, that of each that failed")
    .action(output);
}

async function comment(
  id: string,
  place: string,
  text: string,
  { to, json }: Printing & { to?: string },
): Promise<void> {
  const { commentAt } = await import("../pages/comments");
  const saved = await commentAt(id, place, text, to);
  if (json) return printJson({ run: id, comment: saved });
  console.log(inert(`Comment ${saved.id} is kept for ${saved.node}. To send all of them:`));
  console.log(`  ${commandLine(id, "send")}`);
}

async function uncomment(id: string, numbers: number[], { json }: Printing): Promise<void> {
  const { changeComments } = await import("../control/comments");
  const { comments } = await changeComments(id, { delete: numbers }, "cli");
  if (json) printJson({ run: id, comments });
  else console.log(`Deleted. ${comments.length} left.`);
}

async function output(id: string, name: string | undefined, { json }: Printing): Promise<void> {
  const { outputsOf } = await import("../pages/outputs");
  const outputs = await outputsOf(id, name);
  if (json) return printJson(outputs);
  for (const { command, exit, text } of outputs) {
    // On stderr, so that what goes into a file or a pipe is the output alone.
    console.error(styled("bold", `${command} exited with ${exit}:`));
    process.stdout.write(inert(text));
  }
}
