"use server";

import { refresh } from "next/cache";
import { decideRun, type DecisionRequest } from "@/lib/control/decide";
import { explained, type ActionResult } from "@/lib/pages/action-result";

/** `revision` is the one that the page showed. The page is drawn again, refused or not. */
export async function decideAction(
  runId: string,
  request: DecisionRequest,
  revision: number,
): Promise<ActionResult> {
  const result = await explained(async () => {
    await decideRun(runId, request, { by: "dashboard", revision });
    return {};
  });
  refresh();
  return result;
}
