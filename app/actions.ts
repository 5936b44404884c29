"use server";

import type { Actions } from "@/components/shell/actions";
import { changeComments } from "@/lib/control/comments";
import { decideRun } from "@/lib/control/decide";
import { doScoutsTask, doTaskFromPage } from "@/lib/control/do-task";
import { keepDroppedPlan, saveDroppedPlan, unlistDroppedPlan } from "@/lib/control/dropped";
import { admitPlanPath } from "@/lib/control/plans";
import { rebaseRevision } from "@/lib/control/edit";
import { undoChange } from "@/lib/control/undo";
import { explained } from "@/lib/pages/action-result";
import { adoptComments } from "@/lib/pages/comments";
import { askScout, scoutForm } from "@/lib/pages/scout-request";
import { stopScout } from "@/lib/control/scout";
import { UserError } from "@/lib/plan/user-error";
import { redrawn } from "./redrawn";

export const decideAction: Actions["decideAction"] = async (run, request, revision) =>
  redrawn(() => decideRun(run, request, { by: "dashboard", revision }));

export const commentAction: Actions["commentAction"] = async (run, change) =>
  redrawn(() => changeComments(run, change, "dashboard"));

export const adoptCommentsAction: Actions["adoptCommentsAction"] = async (run, kept) =>
  redrawn(() => adoptComments(run, kept));

export const scoutFormAction: Actions["scoutFormAction"] = async (subject) =>
  explained(() => scoutForm(subject));

export const askScoutAction: Actions["askScoutAction"] = async (subject, asked) =>
  explained(async () => ({ scout: (await askScout(subject, asked)).id }));

export const doTaskAction: Actions["doTaskAction"] = async (repoDir, task) =>
  explained(() => doTaskFromPage(repoDir, task));

export const doScoutsTaskAction: Actions["doScoutsTaskAction"] = async (scout) =>
  explained(() => doScoutsTask(scout));

export const stopScoutAction: Actions["stopScoutAction"] = async (scout) =>
  redrawn(() => stopScout(scout, "dashboard"));

export const undoAction: Actions["undoAction"] = async (change) =>
  redrawn(async () => {
    const { notice } = await undoChange(change);
    if (notice) throw new UserError(`The file is changed. ${notice}`);
  });

export const rebaseAction: Actions["rebaseAction"] = async (revision, base, onto) =>
  explained(async () => ({ text: await rebaseRevision(revision, base, onto) }));

export const dropPlanAction: Actions["dropPlanAction"] = async (repoDir, name, text) =>
  explained(async () => ({ file: await saveDroppedPlan(repoDir, name, text) }));

export const keepDroppedAction: Actions["keepDroppedAction"] = async (repoDir, file, as) =>
  explained(async () => ({
    file: await keepDroppedPlan(repoDir, await admitPlanPath(repoDir, file), as),
  }));

export const unlistDroppedAction: Actions["unlistDroppedAction"] = async (repoDir, file) =>
  redrawn(() => unlistDroppedPlan(repoDir, file));
