"use server";

import {
  previewPlan,
  savePlan,
  type OpenedPlan,
  type Preview,
  type Revision,
} from "@/lib/control/edit";
import type { Saved } from "@/lib/control/edit-save";
import { explained } from "@/lib/pages/action-result";

export async function previewPlanAction(
  opened: OpenedPlan,
  revision: Revision,
): Promise<Preview | { error: string }> {
  return explained(() => previewPlan(opened, revision));
}

export async function savePlanAction(
  opened: OpenedPlan,
  revision: Revision,
): Promise<Saved | { error: string }> {
  return explained(() => savePlan(opened, revision));
}
