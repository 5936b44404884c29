import * as z from "zod";
import { ceilingsIn } from "../draft/budget";
import { draftOf, settingsOf, surroundingsOf } from "../draft/draft";
import { readPlanFile, type PlanContext, type PlanSource } from "../draft/plan-file";
import { currentRepoName } from "../draft/repos";
import { outlineOf, type Outline } from "../formats/edit/outline";
import { applyEdits, planEditSchema } from "../formats/edit/plan-edit";
import { isWholePhase } from "../formats/task-list/gsd";
import { mergeText } from "../git/merge-text";
import type { Finding } from "../plan/finding";
import { UserError } from "../plan/user-error";
import { hashOf } from "../text/hash";
import { patchBetween } from "../text/patch";
import { changedMeanwhile, replacePlanText, type Saved } from "./edit-save";
import { admitPlanPath } from "./plans";
import type { PlanAddress } from "./review";

const revisionSchema = z.object({ text: z.string(), edits: z.array(planEditSchema) });
/** What an editor holds: a text, and the edits made in its fields since. */
export type Revision = z.infer<typeof revisionSchema>;

export interface Preview {
  text: string;
  outline: Outline;
  findings: Finding[];
  /** Against the text that is saved or in force; `null` if the two are too far apart. */
  patch: string | null;
}

export function textOf(revision: Revision, context: PlanContext = {}): string {
  const { data, error } = revisionSchema.safeParse(revision);
  if (!data) throw new UserError(z.prettifyError(error));
  return applyEdits(data.text, data.edits, context);
}

/** The text of edits that began from `base`, had they begun from `onto`. */
export function rebaseRevision(revision: Revision, base: string, onto: string): Promise<string> {
  return mergeText(textOf(revision), base, onto);
}

/** A plan file as an editor opened it. */
export interface OpenedPlan extends Pick<PlanAddress, "repoDir" | "file"> {
  /** Of the text that was opened. */
  hash: string;
}

async function sourceAt({ repoDir, file }: PlanAddress): Promise<PlanSource> {
  const { source, reading } = readPlanFile(await admitPlanPath(repoDir, file));
  if (isWholePhase(source.text)) {
    throw new UserError(
      `${file} is a GSD phase, which is a folder of plans. Edit those in your editor.`,
    );
  }
  const unreadable = reading.findings.find(({ code }) =>
    ["UNREADABLE", "TOO-LARGE"].includes(code),
  );
  if (unreadable) throw new UserError(`${file} cannot be edited. ${unreadable.message}`);
  return source;
}

export async function openPlan({
  repoDir,
  file,
}: PlanAddress): Promise<{ opened: OpenedPlan; preview: Preview }> {
  const { text } = await sourceAt({ repoDir, file });
  const opened = { repoDir, file, hash: hashOf(text) };
  return { opened, preview: await previewPlan(opened, { text, edits: [] }) };
}

export async function previewPlan(opened: OpenedPlan, revision: Revision): Promise<Preview> {
  const saved = await sourceAt(opened);
  const here = await surroundingsOf(opened.repoDir);
  const { ranked } = await settingsOf(here, saved.file);
  const text = textOf(revision, {
    currentRepo: currentRepoName(here.repo, ranked.options),
    budget: ceilingsIn(ranked.options),
  });
  const { plan, findings } = (await draftOf(here, saved.file, { text })).reading;
  return { text, outline: outlineOf(plan), findings, patch: patchBetween(saved.text, text) };
}

export async function savePlan(opened: OpenedPlan, revision: Revision): Promise<Saved> {
  const { text } = await previewPlan(opened, revision);
  const saved = await sourceAt(opened);
  if (hashOf(saved.text) !== opened.hash) throw changedMeanwhile(opened.file);
  return replacePlanText(opened.repoDir, saved, text, "dashboard");
}
