import { readPlanFile } from "../draft/plan-file";
import { requireRepository } from "../draft/repos";
import { UserError } from "../plan/user-error";
import { latestProposal, type Run } from "../run/run";
import { loadHistory, loadRun } from "../store/runs";
import { reversible, savesOf } from "../store/saves";
import { amendRun } from "./amend";
import { replacePlanText, type Saved } from "./edit-save";
import { admitPlanPath } from "./plans";
import type { Decider } from "./record-decision";

/** A change as a page showed it: the save made `at` that time, or a run's latest revision. */
export type Undoable =
  { repoDir: string; file: string; at: number; redo?: boolean } | { run: string; revision: number };

/** Takes back the last save or revision of a file. Done again, it takes back the one before. */
export async function undoSave(
  cwd: string,
  name: string,
  { by, redo = false, at }: { by: Decider["by"]; redo?: boolean; at?: number },
): Promise<Saved & { file: string; before: string; text: string }> {
  const { dir } = await requireRepository(cwd);
  const { source } = readPlanFile(name);
  const saves = savesOf(source.file);
  const save = reversible(saves, source.text, redo);
  if (!save || save.at !== (at ?? save.at)) {
    const why =
      saves.some(({ text, before }) => [text, before].includes(source.text)) || saves.length === 0
        ? ""
        : " It has changed since Wavegate last saved it.";
    throw new UserError(
      save
        ? `${name} has changed since you looked.`
        : `${name} has no save to ${redo ? "redo" : "undo"}.${why}`,
    );
  }
  save.undone = !redo;
  const text = redo ? save.text : save.before;
  return {
    ...(await replacePlanText(dir, source, text, by, saves)),
    file: source.file,
    before: source.text,
    text,
  };
}

/** Every text that a run's plan has had, the oldest first. */
export async function textsOf(run: Run): Promise<{ at: number; text: string }[]> {
  return (await loadHistory(run.id)).flatMap(({ at, event }) =>
    event.type === "run.created" || event.type === "run.amended"
      ? { at, text: event.proposal.source.text }
      : [],
  );
}

export async function undoChange(change: Undoable): Promise<Saved> {
  const by = "dashboard";
  if ("file" in change) {
    const { repoDir, file, ...seen } = change;
    return undoSave(repoDir, await admitPlanPath(repoDir, file), { ...seen, by });
  }
  const run = await loadRun(change.run);
  const { source, repos } = latestProposal(run);
  const text = (await textsOf(run)).findLast((one) => one.text !== source.text)?.text;
  if (text === undefined || run.approved || run.revision !== change.revision) {
    throw new UserError("The run has moved on since you looked. Review it again.");
  }
  // A save that changed both the file and the run is taken back from both.
  const save = reversible(savesOf(source.file), source.text);
  if (save?.before === text && readPlanFile(source.file).source.text === source.text) {
    return undoSave(repos[0].dir, source.file, { by });
  }
  await amendRun(run.id, { text, flags: {} }, { by, revision: change.revision });
  return { run: run.id };
}
