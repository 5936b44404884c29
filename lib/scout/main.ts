// Runs one scout. It is a process of its own, so that closing the dashboard or the terminal does
// not lose what has been paid for.
import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import { removeFolder } from "../process/remove-folder";
import type { Ending } from "./ending";
import { runScout } from "./protocol";
import { readScout, saveScout, scoutFile } from "./record";

const STOP_POLL_MS = 100;

async function main(id: string): Promise<void> {
  await text(process.stdin);
  const scout = readScout(id);
  if (scout?.process.pid !== process.pid) return;

  const aborter = new AbortController();
  setInterval(() => existsSync(scoutFile(id, "stop")) && aborter.abort(), STOP_POLL_MS);
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => aborter.abort());

  const ending = await runScout(scout, aborter.signal).catch((error: Error): Ending => ({
    state: "failed",
    reason: error.message,
  }));
  await removeFolder(scoutFile(id, "slot")).catch(console.error);
  const rounds = scout.rounds.map((round) => ({ result: "unfinished" as const, ...round }));
  saveScout({ ...scout, ...ending, rounds });
}

main(process.argv[2] ?? "").then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
