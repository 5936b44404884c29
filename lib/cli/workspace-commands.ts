import type { Command } from "commander";
import type { DecisionRequest } from "../control/decide";
import type { Run } from "../run/run";
import { commandLine } from "./command-line";
import { wholeNumber, withJson, withProgress } from "./flags";
import type { Following } from "./follow";
import { inert, printJson, type Printing } from "./output";

async function ask(id: string, request: DecisionRequest, { json }: Printing): Promise<Run> {
  const { decideRun } = await import("../control/decide");
  const { withProgressOf } = await import("./progress");
  // Standard output holds only the answer.
  const options = { json, say: console.error };
  return withProgressOf(id, options, () => decideRun(id, request, { by: "cli" }));
}

export function addWorkspaceCommands(program: Command): void {
  withJson(program.command("workspace <run>"))
    .description("print the path of a prepared checkout of the result, for you to edit")
    .action(async (id: string, { json }: Printing) => {
      const run = await ask(id, { kind: "workspace" }, { json });
      const { workspaceFacts, workspaceFolders } = await import("../pages/hands-on");
      const { statusOf } = await import("../pages/run-report");
      const facts = await workspaceFacts(run);
      if (!facts) {
        const { UserError } = await import("../plan/user-error");
        throw new UserError("The run went on while its workspace was prepared. Ask for it again.");
      }
      const [path = "", ...others] = workspaceFolders(run);
      const { unrecorded, isCurrent, failedCommand } = facts;
      if (failedCommand) console.error(inert(`"${failedCommand}" failed in the workspace.`));
      if (!isCurrent) {
        console.error(`It holds your edits, on an earlier result. To take them in:`);
        console.error(`  ${commandLine(id, "resume")}`);
      }
      // Only the path, so that a shell can change to it.
      if (!json) return console.log(inert(path));
      printJson({ ...statusOf(run), path, paths: [path, ...others], unrecorded });
    });

  withProgress(program.command("update <run>"))
    .description("merge the moved base branch into the run, and check it")
    .option("--resolve", "have an agent resolve any conflict")
    .option("--revision <n>", "refuse if the run has changed since this revision", wholeNumber(0))
    .action(async (id: string, options: Following & { resolve?: boolean; revision?: number }) => {
      const { decideAndFollow } = await import("./follow");
      const { findRun } = await import("../pages/runs");
      const before = await findRun(id);
      const run = await decideAndFollow(id, { kind: "update", resolve: options.resolve }, options);
      if (run && run.seq === before?.seq) console.error("The run holds all of its base already.");
    });

  withJson(program.command("preview <run>"))
    .description("serve the app from the workspace, and print its address and log")
    .option("--stop", "end it")
    .action(async (id: string, { json, stop }: Printing & { stop?: boolean }) => {
      const { previewOf } = await import("../pages/hands-on");
      await ask(id, { kind: "preview", stop }, { json }).catch(async (error: unknown) => {
        const { log } = await previewOf(id);
        if (log) console.error(inert(log.trimEnd()));
        throw error;
      });
      const { url, phase, log } = await previewOf(id);
      if (json) return printJson({ run: id, url, listening: phase === "serving", log });
      if (log) console.error(inert(log.trimEnd()));
      if (phase === "starting") console.error("It does not listen on its port yet.");
      console.log(url ?? "The app is not being served.");
    });
}
