"use server";

import {
  previewPlan,
  savePlan,
  type OpenedPlan,
  type Preview,
  type Revision,
} from "@/lib/control/edit";
import type { Saved } from "@/lib/control/edit-save";
import { explained, type Or } from "@/lib/pages/action-result";

export async function previewPlanAction(opened: OpenedPlan, revision: Revision): Or<Preview> {
  return explained(() => previewPlan(opened, revision));
}

export async function savePlanAction(opened: OpenedPlan, revision: Revision): Or<Saved> {
  return explained(() => savePlan(opened, revision));
}
