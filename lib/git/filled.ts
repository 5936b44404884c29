import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { CommandResult, Heads } from "../plan/work";
import { worktreeOf, type Slot } from "./slot";
import { isPrepared } from "./worktree";

/** What Wavegate put in a person's workspace. Exists only while that is completely made. */
export interface Filled {
  id: string;
  heads: Heads;
  /** The person's own commits there up to these have given their messages to an edit. */
  committed: Heads;
  /** The changes to the environment for what starts there. `null` unsets a variable. */
  env: Record<string, string | null>;
  /** The install or set-up command that failed. */
  failed?: CommandResult;
}

const fileOf = (slot: Slot): string => path.join(slot.slotDir, "filled.json");

export function readFilled(slot: Slot): Filled | null {
  if (!existsSync(fileOf(slot))) return null;
  const isWhole = slot.repos.every(({ name }) => isPrepared(worktreeOf(slot, name)));
  return isWhole ? (JSON.parse(readFileSync(fileOf(slot), "utf8")) as Filled) : null;
}

export function writeFilled(slot: Slot, filled: Filled): void {
  writeFileSync(`${fileOf(slot)}.new`, JSON.stringify(filled), { mode: 0o600 });
  renameSync(`${fileOf(slot)}.new`, fileOf(slot));
}

export function forgetFilled(slot: Slot): void {
  rmSync(fileOf(slot), { force: true });
}
