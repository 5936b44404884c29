import { readFile } from "node:fs/promises";
import path from "node:path";
import { UserError } from "../plan/user-error";
import type { CommandResult } from "../plan/work";
import type { Entry } from "../run/events";
import { nodeRun } from "../run/run";
import { stateHome } from "../store/paths";
import { loadHistory, loadRun } from "../store/runs";
import type { Slice } from "../view/gate/transcript-window";
import { transcriptPage } from "./transcripts";

export function resultsIn({ event }: Entry): CommandResult[] {
  if (event.type === "attempt.finished") return event.outcome.commands;
  if (event.type === "wave.checked") return [...event.results, ...(event.failedFormatters ?? [])];
  return "results" in event ? event.results : [];
}

/** `name` comes from a URL, so only a log that this run's own events name is ever opened. */
export async function commandLog(id: string, name: string): Promise<string> {
  await loadRun(id);
  const named = (await loadHistory(id)).flatMap(resultsIn).some(({ log }) => log === name);
  if (!named) throw new UserError(`The run ${id} has no such log.`);
  return readFile(path.join(stateHome(), name), "utf8").catch(() => {
    throw new UserError("That log is no longer on disk.");
  });
}

export async function transcriptSlice(
  id: string,
  node: string,
  attempt: number,
  offset: number,
): Promise<Slice> {
  // Asked first, so that the read after an attempt's end holds all that it wrote.
  const record = nodeRun(await loadRun(id), node).attempts.find(({ number }) => number === attempt);
  if (!record) throw new UserError(`${node} has no attempt ${attempt}.`);
  const start = Number.isSafeInteger(offset) ? Math.max(0, offset) : 0;
  return {
    ...(await transcriptPage(id, node, attempt, start)),
    offset: start,
    live: record.endedAt === null,
  };
}
