"use server";

import { explained, type ActionResult } from "@/lib/pages/action-result";
import { addFileToRun, probeRun } from "@/lib/pages/run-page";
import type { Probe } from "@/lib/pages/shown-probes";
import type { RepoPath } from "@/lib/plan/outcome";
import { redrawn } from "@/app/redrawn";

export async function addFileToRunAction(
  run: string,
  node: string,
  file: RepoPath,
  revision: number,
): Promise<ActionResult> {
  return redrawn(() => addFileToRun(run, node, file, revision));
}

export async function probeRunAction(
  run: string,
  shown: Probe[],
): Promise<{ found: Record<string, boolean> } | { error: string }> {
  return explained(async () => ({ found: await probeRun(run, shown) }));
}
