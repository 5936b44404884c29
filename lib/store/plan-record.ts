import { readFile, writeFile } from "node:fs/promises";
import { withRecord } from "../formats/export-impl";
import { withinFence } from "../formats/in-fence";
import { readPlan } from "../formats/read-plan";
import { UserError } from "../plan/user-error";
import { createMask, maskValue } from "../process/masking";
import { implRecordOf } from "../run/impl-record";
import type { Run } from "../run/run";

/** The document as it is now, so that no later edit to it is lost, with the run's record. */
export function recorded(run: Run, text: string): string {
  if (readPlan(text).plan?.format !== "impl") throw new Error("It is no longer an IMPL document.");
  const record = maskValue(implRecordOf(run), createMask(process.env, []));
  return withinFence(text, (plan) => withRecord(plan, record));
}

export async function recordedFile(run: Run): Promise<string> {
  return recorded(run, await readFile(run.proposal.source.file, "utf8"));
}

/** For a plan that git does not hold as it is, once the run has landed. It can be repeated. */
export async function recordOnDisk(run: Run): Promise<void> {
  if (!run.recordsPlan) return;
  const { file } = run.proposal.source;
  try {
    await writeFile(file, await recordedFile(run));
  } catch (error) {
    throw new UserError(
      `The work is on your branch, but ${file} could not take its record. ${(error as Error).message}\nPut that right, and land again.`,
    );
  }
}
