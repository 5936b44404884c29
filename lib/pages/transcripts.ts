import { setTimeout as sleep } from "node:timers/promises";
import { nodeRun } from "../run/run";
import { schedule } from "../run/scheduler";
import { transcriptFile } from "../store/paths";
import { loadRun } from "../store/runs";
import { readTranscript, type TranscriptEntry, type TranscriptPage } from "../store/transcript";
import { requireNode } from "./changes";

const FOLLOW_MS = 100;

export async function transcriptPage(
  id: string,
  node: string,
  attempt: number,
  offset: number,
): Promise<TranscriptPage> {
  requireNode(await loadRun(id), node);
  return readTranscript(
    transcriptFile(id, node, Math.trunc(attempt)),
    Math.max(0, Math.trunc(offset) || 0),
  );
}

/** Every attempt's entries in order. With `follow`, goes on while the node may still write. */
export async function* transcriptEntries(
  id: string,
  node: string,
  follow: boolean,
): AsyncGenerator<TranscriptEntry & { attempt: number }> {
  let attempt = 1;
  let offset = 0;
  for (;;) {
    const run = await loadRun(id);
    const { attempts, state } = nodeRun(run, node);
    const { entries, next } = await transcriptPage(id, node, attempt, offset);
    yield* entries.map((entry) => ({ ...entry, attempt }));
    if (next > offset) {
      offset = next;
    } else if (attempt < attempts.length) {
      attempt += 1;
      offset = 0;
    } else {
      const mayWrite =
        schedule(run).state === "running" && ["pending", "running", "interrupted"].includes(state);
      if (!follow || !mayWrite) return;
      await sleep(FOLLOW_MS);
    }
  }
}
