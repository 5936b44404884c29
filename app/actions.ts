"use server";

import type { Actions } from "@/components/shell/actions";
import { decideRun } from "@/lib/control/decide";
import { saveDroppedPlan } from "@/lib/control/plans";
import { explained } from "@/lib/pages/action-result";
import { askScout, scoutTerms } from "@/lib/pages/scout-request";
import { stopScout } from "@/lib/control/scout";
import { redrawn } from "./redrawn";

export const decideAction: Actions["decideAction"] = async (run, request, revision) =>
  redrawn(() => decideRun(run, request, { by: "dashboard", revision }));

export const scoutTermsAction: Actions["scoutTermsAction"] = async (subject) =>
  explained(() => scoutTerms(subject));

export const askScoutAction: Actions["askScoutAction"] = async (subject, asked) =>
  explained(async () => ({ scout: (await askScout(subject, asked)).id }));

export const stopScoutAction: Actions["stopScoutAction"] = async (scout) =>
  redrawn(() => stopScout(scout, "dashboard"));

export const dropPlanAction: Actions["dropPlanAction"] = async (name, text) =>
  explained(async () => ({ file: await saveDroppedPlan(name, text) }));
