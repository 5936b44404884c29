import { refresh } from "next/cache";
import { explained, type ActionResult } from "@/lib/pages/action-result";

/** Does the work and draws the page again, refused or not. */
export function redrawn(work: () => Promise<unknown>): Promise<ActionResult> {
  return explained(() => work().then(() => ({}))).finally(refresh);
}
