// What each save of a plan replaced, so that it can be undone whether or not git tracks the file.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { stateHome } from "./paths";

const KEPT = 50;

export interface Save {
  at: number;
  before: string;
  text: string;
  undone?: boolean;
}

function recordOf(file: string): string {
  return path.join(stateHome(), "saves", `${createHash("sha256").update(file).digest("hex")}.json`);
}

/** The oldest comes first. */
export function savesOf(file: string): Save[] {
  return existsSync(recordOf(file))
    ? (JSON.parse(readFileSync(recordOf(file), "utf8")) as Save[])
    : [];
}

export function writeSaves(file: string, saves: Save[]): void {
  const draft = `${recordOf(file)}.${process.pid}`;
  mkdirSync(path.dirname(draft), { recursive: true, mode: 0o700 });
  writeFileSync(draft, JSON.stringify(saves.slice(-KEPT)), { mode: 0o600, flush: true });
  renameSync(draft, recordOf(file));
}

/** The save that led to `text` or, with `redo`, the one that was undone to get back to it. */
export function reversible(saves: Save[], text: string, redo = false): Save | undefined {
  return saves.findLast(
    (save) => Boolean(save.undone) === redo && (redo ? save.before : save.text) === text,
  );
}
