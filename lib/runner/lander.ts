// Lands one run. It is a process of its own, so that closing the dashboard or the terminal cannot
// cut a landing short, and so that checks and hooks get the user's environment.
import { text } from "node:stream/consumers";
import { GitStopped, stopGitCommands, tagGitCommands } from "../git/git";
import { removeFolder } from "../process/remove-folder";
import type { RunEvent } from "../run/events";
import type { Run } from "../run/run";
import { landerTag, recoverLanding } from "../store/landing-journal";
import { append, readRun } from "../store/run-log";
import { retiredFolders, retireWorktrees, untilNobodyRetires } from "../store/work-folder";
import { retireWorkspace } from "../store/workspace";
import { land } from "./landing";
import { proposeLanding } from "./proposing";

const POLL_MS = 50;
/** For each git command after a stop. Putting files back takes git too. */
const GRACE_MS = 15_000;

async function main(id: string): Promise<void> {
  await text(process.stdin);
  const run = await readRun(id);
  if (run?.landing?.pid !== process.pid) return;
  tagGitCommands(landerTag(run));

  const aborter = new AbortController();
  const stop = (): void => {
    aborter.abort(new GitStopped());
    stopGitCommands(GRACE_MS);
  };
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"] as const) process.on(signal, stop);
  const watcher = setInterval(async () => {
    if ((await readRun(id).catch(() => null))?.landingStopped) stop();
  }, POLL_MS);

  const event = await carryOut(run, aborter.signal).catch((error: Error): RunEvent => {
    const stopped = `The landing was stopped.${run.landingChoices.pr ? "" : " Nothing was changed."}`;
    const reason = error instanceof GitStopped ? stopped : error.message;
    return { type: "landing.refused", reason, results: [] };
  });
  clearInterval(watcher);
  await retireWorktrees(id).catch(console.error);
  // Before the write, so that whoever waits for the landing also hears what the workspace held.
  if (event.type === "run.landed") {
    await retireWorkspace({ ...run, closed: "landed" }).catch(console.error);
  }
  await append(id, () => ({ by: "runner", event }));
  await Promise.all((await retiredFolders()).map(removeFolder));
}

async function carryOut(run: Run, signal: AbortSignal): Promise<RunEvent> {
  await untilNobodyRetires(run.id);
  if (!(await recoverLanding(run)))
    throw new Error("An earlier landing is being undone. Land again.");
  return run.landingChoices.pr ? proposeLanding(run, signal) : land(run, signal);
}

main(process.argv[2] ?? "").then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
