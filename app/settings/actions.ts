"use server";

import { redrawn } from "@/app/redrawn";
import { chooseForConfig, settleSettings } from "@/lib/control/defaults";
import { closeRepository, openFolder } from "@/lib/control/plans";
import type { ActionResult } from "@/lib/pages/action-result";
import type { Typed } from "@/lib/view/setup";

export async function chooseSettingsAction(repoDir: string, typed: Typed): Promise<ActionResult> {
  return redrawn(() => chooseForConfig(repoDir, typed));
}

export async function settleSettingsAction(
  repoDir: string,
  how: "save" | "discard",
): Promise<ActionResult> {
  return redrawn(() => settleSettings(repoDir, how));
}

export async function openRepositoryAction(folder: string): Promise<ActionResult> {
  return redrawn(() => openFolder(folder));
}

export async function forgetRepositoryAction(repoDir: string): Promise<ActionResult> {
  return redrawn(() => closeRepository(repoDir));
}
