import { text } from "node:stream/consumers";
import { removeFolder } from "../process/remove-folder";
import { runCommand } from "../process/run-command";
import { describeCause } from "../run/cause";
import type { Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { openStore } from "../store/database";
import { processTag } from "../store/sites";
import { retiredFolders } from "../store/work-folder";
import { Runner } from "./runner";

const NOTIFY_TIMEOUT_MS = 30_000;

async function main(id: string): Promise<void> {
  // Whoever launched this process closes its input once their decision is stored or refused.
  await Promise.all([text(process.stdin), openStore()]);

  const runner = new Runner(id);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"] as const) {
    process.on(signal, () => runner.halt("interrupted", `The runner received ${signal}.`));
  }
  process.on("uncaughtException", (error) => runner.fail(error));

  const run = await runner.drive();
  if (!run) return;
  await notify(run);
  if (["done", "ended", "rejected"].includes(schedule(run).state))
    await Promise.all((await retiredFolders()).map(removeFolder));
}

async function notify(run: Run): Promise<void> {
  const { settings, repos } = run.proposal;
  const { state, cause } = schedule(run);
  const reason = describeCause(run, cause, "terminal");
  if (!settings.notify || ["running", "stopped", "ended", "rejected"].includes(state)) return;
  await runCommand({
    command: settings.notify,
    shell: true,
    cwd: repos[0].dir,
    env: { WAVEGATE_RUN: run.id, WAVEGATE_STATE: state, WAVEGATE_REASON: reason ?? "" },
    tag: `notify:${processTag(run)}`,
    confinement: null,
    timeoutMs: NOTIFY_TIMEOUT_MS,
  });
}

main(process.argv[2] ?? "").then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
