"use server";

import type { Revision } from "@/lib/control/edit";
import {
  previewAmendment,
  proposeAmendment,
  type AmendmentPreview,
} from "@/lib/control/edit-amendment";
import { explained, type ActionResult, type Or } from "@/lib/pages/action-result";
import { redrawn } from "@/app/redrawn";

export async function previewAmendmentAction(
  run: string,
  revision: Revision,
): Or<AmendmentPreview> {
  return explained(() => previewAmendment(run, revision));
}

/** `seen` is the revision of the run that the page showed. */
export async function proposeAmendmentAction(
  run: string,
  revision: Revision,
  choices: Record<string, boolean>,
  seen: number,
): Promise<ActionResult> {
  return redrawn(() => proposeAmendment(run, revision, choices, seen));
}
