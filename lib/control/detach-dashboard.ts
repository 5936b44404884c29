import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../plan/user-error";
import { runningDashboard } from "./dashboard";

const POLL_MS = 50;

/** Returns the process id of a dashboard that outlives this command, started if need be. */
export async function detachDashboard(port: number | undefined): Promise<number> {
  const running = await runningDashboard();
  if (running) return running.pid;
  const flags = ["--no-browser", ...(port === undefined ? [] : ["--port", String(port)])];
  const child = spawn(process.execPath, [process.argv[1] ?? "", "open", ...flags], {
    detached: true,
    stdio: "ignore",
  });
  for (;;) {
    const hasEnded = child.exitCode !== null || child.signalCode !== null;
    const started = await runningDashboard();
    if (started) {
      child.unref();
      return started.pid;
    }
    if (hasEnded) throw new UserError('The dashboard did not start. "wavegate open" says why.');
    await sleep(POLL_MS);
  }
}
