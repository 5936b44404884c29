// Lands one run. It is a process of its own, so that closing the dashboard or the terminal cannot
// cut a landing short, and so that checks and hooks get the user's environment.
import { text } from "node:stream/consumers";
import { removeFolder } from "../process/remove-folder";
import type { RunEvent } from "../run/events";
import { append, readRun } from "../store/run-log";
import { retiredFolders, retireWorktrees } from "../store/work-folder";
import { land, proposeLanding } from "./landing";

async function main(id: string, how: string): Promise<void> {
  await text(process.stdin);
  const run = await readRun(id);
  if (run?.landing?.pid !== process.pid) return;

  const aborter = new AbortController();
  process.on("SIGTERM", () => aborter.abort(new Error("Landing was interrupted. Land again.")));
  const landing = how === "pr" ? proposeLanding(run) : land(run, how === "squash", aborter.signal);
  const event = await landing.catch((error: Error): RunEvent => ({
    type: "landing.refused",
    reason: error.message,
    results: [],
  }));
  // A halted run may hold work that is in no ref yet.
  if (!run.halt) await retireWorktrees(id);
  await append(id, () => ({ by: "runner", event }));
  await Promise.all((await retiredFolders()).map(removeFolder));
}

main(process.argv[2] ?? "", process.argv[3] ?? "").then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
