"use server";

import { refresh } from "next/cache";
import type { Revision } from "@/lib/control/edit";
import {
  previewAmendment,
  proposeAmendment,
  type AmendmentPreview,
} from "@/lib/control/edit-amendment";
import { explained, type ActionResult } from "@/lib/pages/action-result";

export async function previewAmendmentAction(
  run: string,
  revision: Revision,
): Promise<AmendmentPreview | { error: string }> {
  return explained(() => previewAmendment(run, revision));
}

/** `seen` is the revision of the run that the page showed. */
export async function proposeAmendmentAction(
  run: string,
  revision: Revision,
  choices: Record<string, boolean>,
  seen: number,
): Promise<ActionResult> {
  const result = await explained(() =>
    proposeAmendment(run, revision, choices, seen).then(() => ({})),
  );
  refresh();
  return result;
}
