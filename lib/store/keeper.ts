// The keeper is the process that prepares a run's workspace and serves its preview. What it is
// doing is no fact about the run, so it is in a file and not in the log.
import { existsSync, linkSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isAlive, isAliveNow, type ProcessId } from "../process/identity";
import { runFolder } from "./paths";

const POLL_MS = 40;
const PATIENCE_MS = 15_000;

export interface Keeper {
  process: ProcessId;
  /** Whether it goes on to start the app. */
  previews: boolean;
  phase: "preparing" | "starting" | "serving" | "ended";
  port?: number;
  /** Why it ended, unless it was meant to. */
  problem?: string;
}

const fileOf = (run: string): string => path.join(runFolder(run), "keeper.json");

export function previewLogFile(run: string): string {
  return path.join(runFolder(run), "preview.log");
}

export function readKeeper(run: string): Keeper | null {
  const read = (): Keeper => JSON.parse(readFileSync(fileOf(run), "utf8")) as Keeper;
  if (!existsSync(fileOf(run))) return null;
  const keeper = read();
  if (keeper.phase === "ended" || isAlive(keeper.process)) return keeper;
  // Its last word may have come between the reading and the look at its process.
  const last = read();
  return last.phase === "ended" ? last : { ...last, phase: "ended", problem: "It was killed." };
}

export function writeKeeper(run: string, keeper: Keeper): void {
  const draft = `${fileOf(run)}.${process.pid}`;
  writeFileSync(draft, JSON.stringify(keeper), { mode: 0o600 });
  renameSync(draft, fileOf(run));
}

/** False if the run has a keeper at work already. */
export function appointKeeper(run: string, keeper: Keeper): boolean {
  if (readKeeper(run)?.phase === "ended") rmSync(fileOf(run), { force: true });
  const draft = `${fileOf(run)}.${process.pid}`;
  writeFileSync(draft, JSON.stringify(keeper), { mode: 0o600 });
  try {
    linkSync(draft, fileOf(run));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  } finally {
    rmSync(draft);
  }
}

/** Returns once it has gone. It ends the app first, and its watchdog does so if it cannot. */
export async function stopKeeper(run: string): Promise<void> {
  const keeper = readKeeper(run);
  if (!keeper || keeper.phase === "ended") return;
  const send = (signal: NodeJS.Signals): void => {
    try {
      if (isAliveNow(keeper.process)) process.kill(keeper.process.pid, signal);
    } catch {
      // It has just ended.
    }
  };
  send("SIGTERM");
  const deadline = Date.now() + PATIENCE_MS;
  while (isAlive(keeper.process) && readKeeper(run)?.phase !== "ended") {
    if (Date.now() > deadline) return send("SIGKILL");
    await sleep(POLL_MS);
  }
}
