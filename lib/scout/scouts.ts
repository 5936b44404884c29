import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { loadProgress } from "../attempt/journal";
import { UserError } from "../plan/user-error";
import { isAlive } from "../process/identity";
import { removeFolder } from "../process/remove-folder";
import { isScoutId } from "../store/log";
import { runFolder } from "../store/paths";
import { readTranscript, type TranscriptPage } from "../store/transcript";
import { roundFolder, scoutFile, scoutLog, type Scout } from "./record";

const TAIL_BYTES = 96 * 1024;

/** Release 0.1 kept each scout in a file. One that is half written counts as absent. */
async function readScout(id: string): Promise<Scout | null> {
  if (!isScoutId(id)) return null;
  const logged = await scoutLog.read(id);
  return (
    logged ??
    readFile(scoutFile(id, "scout.json"), "utf8")
      .then(JSON.parse)
      .catch(() => null)
  );
}

/** A scout as it truly stands: one whose process has died is interrupted, not running. */
export async function findScout(id: string): Promise<Scout | null> {
  const seen = await readScout(id);
  const isLive = seen?.state === "running" && isAlive(seen.process);
  // It may have ended well between the two looks.
  const scout = seen?.state === "running" && !isLive ? await readScout(id) : seen;
  if (!scout) return null;
  const rounds = scout.rounds.map((round, index) => ({
    ...(!isLive && { result: "unfinished" as const }),
    ...round,
    // Until a round ends, only its journal knows what it has spent.
    usage: round.usage.ms > 0 ? round.usage : loadProgress(roundFolder(id, index)).usage,
  }));
  if (isLive || scout.state !== "running") return { ...scout, rounds };
  await removeFolder(scoutFile(id, "slot")).catch(() => undefined);
  return { ...scout, rounds, state: "interrupted", reason: "The scout ended unexpectedly." };
}

export async function loadScout(id: string): Promise<Scout> {
  const scout = await findScout(id);
  if (!scout) throw new UserError(`There is no scout named ${id}.`);
  return scout;
}

/** The newest comes first. */
export async function listScouts(): Promise<Scout[]> {
  const names = await readdir(path.dirname(runFolder("any"))).catch(() => []);
  const scouts = await Promise.all(names.map(findScout));
  return scouts.filter((scout) => scout !== null).sort((a, b) => b.createdAt - a.createdAt);
}

export function roundEntries(id: string, index: number, offset: number): Promise<TranscriptPage> {
  return readTranscript(`${roundFolder(id, index)}.jsonl`, offset);
}

/** The end of a round's transcript, which is as much as a page shows. */
export async function roundTail(
  id: string,
  index: number,
): Promise<Pick<TranscriptPage, "entries"> & { cut: boolean }> {
  const size = (await stat(`${roundFolder(id, index)}.jsonl`).catch(() => null))?.size ?? 0;
  const { entries } = await roundEntries(id, index, Math.max(0, size - TAIL_BYTES));
  return { entries, cut: size > TAIL_BYTES };
}
