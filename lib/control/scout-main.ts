// Runs one scout. It is a process of its own, so that closing the dashboard or the terminal does
// not lose what has been paid for.
import { text } from "node:stream/consumers";
import { removeFolder } from "../process/remove-folder";
import type { Ending } from "../scout/ending";
import { runScout } from "../scout/protocol";
import { advance, scoutFile, scoutLog } from "../scout/record";
import { deliver } from "./scout-deliver";

const STOP_POLL_MS = 100;

async function main(id: string): Promise<void> {
  await text(process.stdin);
  const scout = await scoutLog.read(id);
  if (scout?.process.pid !== process.pid) return;

  const aborter = new AbortController();
  setInterval(
    async () => (await scoutLog.read(id).catch(() => null))?.stopRequested && aborter.abort(),
    STOP_POLL_MS,
  );
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, () => aborter.abort());

  const ending = await runScout(scout, deliver, aborter.signal).catch((error: Error): Ending => ({
    state: "failed",
    reason: error.message,
  }));
  await removeFolder(scoutFile(id, "slot")).catch(console.error);
  await advance(id, ending);
}

main(process.argv[2] ?? "").then(
  () => process.exit(0),
  (error: unknown) => {
    console.error(error);
    process.exit(1);
  },
);
