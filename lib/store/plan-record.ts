import { readFile, writeFile } from "node:fs/promises";
import { withRecord } from "../formats/export-impl";
import { withinFence } from "../formats/in-fence";
import { readPlan } from "../formats/read-plan";
import { UserError } from "../plan/user-error";
import { createMask, maskValue } from "../process/masking";
import { implRecordOf } from "../run/impl-record";
import type { Run } from "../run/run";
import { caughtUp } from "../text/patch";
import { loadHistory } from "./runs";

/** The texts that the run has had. An amendment that was turned down is not one of them. */
async function revisionsOf(run: Run): Promise<string[]> {
  const events = (await loadHistory(run.id)).map(({ event }) => event);
  const approved = events.flatMap((event) => (event.type === "run.approved" ? event.hash : []));
  const first = events.findIndex(({ type }) => type === "run.approved");
  return events.flatMap((event, at) =>
    "proposal" in event && (at < first || approved.includes(event.proposal.hash))
      ? event.proposal.source.text
      : [],
  );
}

/** The document as it is now, so that no later edit to it is lost, with the run's amendments and record. */
export async function recorded(run: Run, written: string): Promise<string> {
  const text = caughtUp(written, await revisionsOf(run), run.proposal.source.text);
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
