"use server";

import { refresh } from "next/cache";
import { explained, type ActionResult } from "@/lib/pages/action-result";
import {
  askScout,
  scoutTerms,
  type Asked,
  type ScoutSubject,
  type ScoutTerms,
} from "@/lib/pages/scout-request";
import { stopScout } from "@/lib/scout/scouts";

export async function scoutTermsAction(
  subject: ScoutSubject,
): Promise<ScoutTerms | { error: string }> {
  return explained(() => scoutTerms(subject));
}

export async function askScoutAction(
  subject: ScoutSubject,
  asked: Asked,
): Promise<{ scout: string } | { error: string }> {
  return explained(async () => ({ scout: (await askScout(subject, asked)).id }));
}

export async function stopScoutAction(id: string): Promise<ActionResult> {
  const result = await explained(() => stopScout(id).then(() => ({})));
  refresh();
  return result;
}
