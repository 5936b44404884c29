import { readdir, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { UserError } from "../plan/user-error";
import { isAlive } from "../process/identity";
import { removeFolder } from "../process/remove-folder";
import { runFolder } from "../store/paths";
import { readTranscript, type TranscriptPage } from "../store/transcript";
import { readScout, roundTranscript, scoutFile, type Scout } from "./record";

const TAIL_BYTES = 96 * 1024;

/** A scout as it truly stands: one whose process has died is interrupted, not running. */
export async function findScout(id: string): Promise<Scout | null> {
  const seen = readScout(id);
  if (seen?.state !== "running" || isAlive(seen.process)) return seen;
  // It may have ended well between the two looks.
  const scout = readScout(id);
  if (scout?.state !== "running") return scout;
  await removeFolder(scoutFile(id, "slot")).catch(() => undefined);
  const rounds = scout.rounds.map((round) => ({ result: "unfinished" as const, ...round }));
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

/** A file rather than a signal, which a process that is still starting would die of. */
export async function stopScout(id: string): Promise<void> {
  const { state } = await loadScout(id);
  if (state !== "running") throw new UserError(`${id} is not running: it is ${state}.`);
  await writeFile(scoutFile(id, "stop"), "");
}

export function roundEntries(id: string, index: number, offset: number): Promise<TranscriptPage> {
  return readTranscript(roundTranscript(id, index), offset);
}

/** The end of a round's transcript, which is as much as a page shows. */
export async function roundTail(
  id: string,
  index: number,
): Promise<Pick<TranscriptPage, "entries"> & { cut: boolean }> {
  const size = (await stat(roundTranscript(id, index)).catch(() => null))?.size ?? 0;
  const { entries } = await roundEntries(id, index, Math.max(0, size - TAIL_BYTES));
  return { entries, cut: size > TAIL_BYTES };
}
