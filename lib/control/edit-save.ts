import { readFileSync, writeFileSync } from "node:fs";
import type { PlanSource } from "../draft/plan-file";
import { isExplained, UserError } from "../plan/user-error";
import { schedule } from "../run/scheduler";
import { savesOf, writeSaves, type Save } from "../store/saves";
import { amendRun } from "./amend";
import type { Decider } from "./record-decision";
import { findUnfinishedRun } from "./start";

export interface Saved {
  /** The run that awaited approval of the earlier text, and now awaits approval of this one. */
  run: string | null;
  notice?: string;
}

/** Writes `text` over a plan, unless the file no longer holds what the revision started from. */
export async function replacePlanText(
  repoDir: string,
  { file, text: before }: PlanSource,
  text: string,
  by: Decider["by"],
  saves: Save[] = [...savesOf(file), { at: Date.now(), before, text }],
): Promise<Saved> {
  // Without a pause between the two, so that of two saves at once the second is refused.
  if (readFileSync(file, "utf8") !== before) throw changedMeanwhile(file);
  // The record goes first, so that a failure between the two loses neither text.
  if (text !== before) writeSaves(file, saves);
  writeFileSync(file, text);

  const run = await findUnfinishedRun(repoDir, file);
  if (!run) return { run: null };
  const keeps = `The run ${run.id} keeps the earlier plan`;
  if (run.approved || schedule(run).state !== "awaiting-approval") {
    return { run: null, notice: `${keeps}, which was approved. Amend the run to change that.` };
  }
  try {
    await amendRun(run.id, { text, flags: {} }, { by, revision: run.revision });
    return { run: run.id };
  } catch (error) {
    if (!isExplained(error)) throw error;
    return { run: null, notice: `${keeps}. ${error.message}` };
  }
}

export function changedMeanwhile(file: string): UserError {
  return new UserError(`${file} has changed since this revision began, so it was left as it is.`);
}
