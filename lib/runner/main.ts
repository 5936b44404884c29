import { text } from "node:stream/consumers";
import { removeAtLeisure } from "../process/remove-folder";
import { watchOver } from "../process/watchdog";
import { schedule } from "../run/scheduler";
import { openStore } from "../store/database";
import { readRun } from "../store/run-log";
import { retiredFolders } from "../store/work-folder";
import { notifyAtRest } from "./notify";
import { Runner } from "./runner";

async function main(id: string): Promise<void> {
  // Whoever launched this process closes its input once their decision is stored or refused.
  // Meanwhile it starts its watchdog and reads the log, so that little is left to do then.
  watchOver().release();
  await Promise.all([text(process.stdin), openStore(), readRun(id)]);

  const runner = new Runner(id);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"] as const) {
    process.on(signal, () => runner.halt("interrupted", `The runner received ${signal}.`));
  }
  process.on("uncaughtException", (error) => runner.fail(error));

  const run = await runner.drive();
  if (!run) return;
  await notifyAtRest(run);
  if (["done", "ended", "rejected"].includes(schedule(run).state))
    removeAtLeisure(await retiredFolders());
  await runner.useTheWait(run);
}

main(process.argv[2] ?? "").then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
