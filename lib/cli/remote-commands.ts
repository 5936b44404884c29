import type { Command } from "commander";
import type { RemoteWorkerOptions } from "../control/remote-worker";
import { inert } from "../text/inert";
import { repoPair, temporalOptions, wholeNumber } from "./flags";

export function addRemoteCommands(program: Command): void {
  const command = program
    .command("remote-worker")
    .description("serve attempts for other machines, from this clone");
  for (const option of temporalOptions()) {
    command.addOption(option.makeOptionMandatory(option.name() === "temporal"));
  }
  command
    .option("--slots <n>", "attempts at once", wholeNumber(1), 1)
    .option("--name <name>", "what runs call this machine (default: its host name)")
    .option("--repo <name=dir>", "the clone of another repository; repeatable", repoPair)
    .action(remoteWorker);
}

async function remoteWorker(options: RemoteWorkerOptions): Promise<void> {
  const { serveAttempts } = await import("../control/remote-worker");
  await serveAttempts(process.cwd(), options, (line) => console.log(inert(line)));
}
