"use server";

import { refresh } from "next/cache";
import {
  addFileToPlan,
  approvePlanFile,
  rejectPlanFile,
  type PlanAddress,
} from "@/lib/control/review";
import { explained, type ActionResult, type Or } from "@/lib/pages/action-result";
import { probePlanFile } from "@/lib/pages/plan-page";
import type { Probe } from "@/lib/pages/shown-probes";
import type { Budget } from "@/lib/plan/budget";
import type { RepoPath } from "@/lib/plan/outcome";
import { redrawn } from "@/app/redrawn";

/** After a refusal the page is drawn again, to show what is true now. */
async function decided(decide: () => Promise<{ id: string }>): Or<{ run: string }> {
  const result = await explained(async () => ({ run: (await decide()).id }));
  if ("error" in result) refresh();
  return result;
}

export async function approvePlanAction(
  address: PlanAddress,
  hash: string,
  budget: Partial<Budget>,
): Or<{ run: string }> {
  return decided(() => approvePlanFile(address, hash, budget));
}

export async function rejectPlanAction(address: PlanAddress, hash: string): Or<{ run: string }> {
  return decided(() => rejectPlanFile(address, hash));
}

export async function addFileAction(
  address: PlanAddress,
  node: string,
  file: RepoPath,
): Promise<ActionResult> {
  return redrawn(() => addFileToPlan(address, node, file));
}

export async function probePlanAction(
  address: PlanAddress,
  shown: Probe[],
): Or<{ found: Record<string, boolean> }> {
  return explained(async () => ({ found: await probePlanFile(address, shown) }));
}
