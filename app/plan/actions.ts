"use server";

import { refresh } from "next/cache";
import { addFilesToPlan, type Addition } from "@/lib/control/add-files";
import { chooseForPlan } from "@/lib/control/choose";
import { saveAsDefaults } from "@/lib/control/defaults";
import { approvePlanFile, rejectPlanFile, type PlanAddress } from "@/lib/control/review";
import { explained, type ActionResult, type Or } from "@/lib/pages/action-result";
import { probePlanFile, type Probe } from "@/lib/pages/probes";
import { redrawn } from "@/app/redrawn";
import type { Step, Typed } from "@/lib/view/setup";

/** The page is drawn again, so that neither a refusal nor Back shows what is no longer true. */
async function decided(decide: () => Promise<{ id: string }>): Or<{ run: string }> {
  const result = await explained(async () => ({ run: (await decide()).id }));
  refresh();
  return result;
}

export async function approvePlanAction(
  address: PlanAddress,
  hash: string,
  after?: string,
  answer?: string,
): Or<{ run: string }> {
  return decided(() => approvePlanFile(address, hash, after, answer));
}

export async function rejectPlanAction(address: PlanAddress, hash: string): Or<{ run: string }> {
  return decided(() => rejectPlanFile(address, hash));
}

export async function choosePlanAction(
  address: PlanAddress,
  typed: Typed,
): Or<{ step: Step | null }> {
  return explained(async () => ({ step: await chooseForPlan(address, typed) })).finally(refresh);
}

export async function savePlanDefaultsAction(address: PlanAddress): Promise<ActionResult> {
  return redrawn(() => saveAsDefaults(address));
}

export async function addFilesAction(
  address: PlanAddress,
  additions: Addition[],
): Promise<ActionResult> {
  return redrawn(() => addFilesToPlan(address, additions));
}

export async function probePlanAction(
  address: PlanAddress,
  shown: Probe[],
): Or<{ found: Record<string, boolean> }> {
  return explained(async () => ({ found: await probePlanFile(address, shown) }));
}
