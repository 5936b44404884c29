"use server";

import { refresh } from "next/cache";
import { addFilesToRun, type Addition } from "@/lib/control/add-files";
import { chooseForRun } from "@/lib/control/choose";
import { saveRunAsDefaults } from "@/lib/control/defaults";
import { explained, type ActionResult, type Or } from "@/lib/pages/action-result";
import { probeRun, type Probe } from "@/lib/pages/probes";
import { redrawn } from "@/app/redrawn";
import type { Step, Typed } from "@/lib/view/setup";

export async function chooseRunAction(run: string, typed: Typed): Or<{ step: Step | null }> {
  return explained(async () => ({ step: await chooseForRun(run, typed) })).finally(refresh);
}

export async function saveRunDefaultsAction(run: string): Promise<ActionResult> {
  return redrawn(() => saveRunAsDefaults(run));
}

export async function addFilesToRunAction(
  run: string,
  additions: Addition[],
  revision: number,
): Promise<ActionResult> {
  return redrawn(() => addFilesToRun(run, additions, revision));
}

export async function probeRunAction(
  run: string,
  shown: Probe[],
): Or<{ found: Record<string, boolean> }> {
  return explained(async () => ({ found: await probeRun(run, shown) }));
}
