import type { Command } from "commander";
import { inert } from "../text/inert";
import { runUrl } from "../view/urls";
import { runFlagsIn, wholeNumber, withJson, withRunFlags } from "./flags";
import { printJson, styled, type Printing } from "./output";

interface Serving extends Printing {
  port?: number;
  browser: boolean;
  run?: string;
  detach?: boolean;
}

export function addDashboardCommands(program: Command): void {
  const serving = (name: string): Command =>
    withJson(program.command(name))
      .option("--port <n>", "the port on 127.0.0.1; 0 picks a free one", wholeNumber(0, 65535))
      .option("--no-browser", "only print the address");

  withRunFlags(serving("open"))
    .description("serve the dashboard, with any flags of run as its defaults (the default command)")
    .option("--run <run>", "open this run's page")
    .option("--detach", "leave the dashboard running in the background")
    .action(async (options: Serving) => {
      const { openRepository } = await import("../control/plans");
      const { run } = options;
      if (run !== undefined) await (await import("../pages/runs")).loadRun(run);
      await serve(options, async () => ({
        run,
        page: run === undefined ? "/" : runUrl(run),
        repository: await openRepository(process.cwd()),
      }));
    });

  serving("demo")
    .description("serve the dashboard for a new sample project with scripted workers")
    .action(async (options: Serving) => {
      const { createDemo } = await import("../control/demo");
      await serve(options, async () => {
        const { run, dir } = await createDemo();
        return { page: `/runs/${run}`, repository: dir, run };
      });
    });
}

async function serve(
  options: Serving,
  prepare: () => Promise<{ page: string; repository: string; run?: string }>,
): Promise<void> {
  const { serveDashboard } = await import("../server/serve");
  const { page, ...subject } = await prepare();
  const { detachDashboard } = await import("../control/detach-dashboard");
  const pid = options.detach ? await detachDashboard(options.port) : undefined;
  const { origin, token, alreadyRunning } = await serveDashboard(pid ? undefined : options.port);
  const { giveDashboardFlags } = await import("../control/dashboard");
  await giveDashboardFlags(subject.repository, runFlagsIn(options), { alreadyRunning });
  const url = `${origin}${page}?token=${token}`;

  if (options.json) printJson({ url, ...subject, pid });
  else {
    console.log(inert(`Repository: ${subject.repository}`));
    console.log(`Dashboard:  ${styled("cyan", url)}`);
    const closing = `${pid ? `"kill ${pid}"` : "Ctrl-C"} closes it. Runs go on without it.`;
    console.log(alreadyRunning && !pid ? "It was already running." : closing);
  }
  if (!options.browser) return;
  const { default: open } = await import("open");
  // Without a desktop there is nothing to open, and the address is already printed.
  await open(url).then(
    (child) => child.on("error", () => undefined),
    () => undefined,
  );
}
