import path from "node:path";
import type { PlanListing } from "../control/plans";
import { FINISHED } from "../control/start";
import { draftOf, runOfPlan, settingsOf, type Surroundings } from "../draft/draft";
import { readPlanFile } from "../draft/plan-file";
import type { Reading } from "../formats/read-plan";
import { resolveBase } from "../git/repository";
import type { RunState } from "../run/scheduler";
import { formatName, sizeOf, validityOf } from "../view/review";
import type { Mark } from "../view/states";

export interface PlanRow {
  file: string;
  title: string;
  caption: string;
  validity: Mark;
  /** The state of its run, if it has one. */
  run?: RunState;
  /** Its run is over, or the file itself says that it is complete. */
  finished: boolean;
}

const drafted = new Map<string, { stamp: string; row: PlanRow }>();

/** Drafts a plan again only when its file, its settings or the base have changed. */
export async function planRows(here: Surroundings, plans: PlanListing[]): Promise<PlanRow[]> {
  const rows: PlanRow[] = [];
  for (const { file, stamp: fileStamp } of plans) {
    const full = path.resolve(here.repo.dir, file);
    const { options } = (await settingsOf(here, full)).ranked;
    const base = await here.lookups(["base", options.base], () =>
      resolveBase(here.repo, options.base),
    );
    const stamp = JSON.stringify([fileStamp, options, base?.commit]);
    let row = drafted.get(full)?.stamp === stamp ? drafted.get(full)?.row : undefined;
    if (!row) {
      const { reading } = await draftOf(here, full);
      row = rowOf(file, reading);
      // The stamp does not cover another repository's commits.
      if (!reading.plan?.repos.length) drafted.set(full, { stamp, row });
    }
    const run = runOfPlan(here.runs, full)?.state;
    rows.push({ ...row, run, finished: run ? FINISHED.includes(run) : row.finished });
  }
  return rows;
}

/** For a repository whose config cannot be read. */
export function bareRows(repoDir: string, plans: PlanListing[]): PlanRow[] {
  const context = { currentRepo: path.basename(repoDir) };
  return plans.map(({ file }) =>
    rowOf(file, readPlanFile(path.resolve(repoDir, file), context).reading),
  );
}

function rowOf(file: string, { plan, findings }: Reading): PlanRow {
  return {
    file,
    title: plan?.title || path.basename(file),
    caption: plan ? `${formatName(plan)} · ${sizeOf(plan)}` : "Unreadable",
    validity: validityOf(findings),
    finished: plan?.dossier.history?.state === "COMPLETE",
  };
}
