"use server";

import { refresh } from "next/cache";
import { explained, type ActionResult } from "@/lib/pages/action-result";
import { addFileToRun, probeRun } from "@/lib/pages/run-page";
import type { Probe } from "@/lib/pages/shown-probes";
import type { RepoPath } from "@/lib/plan/outcome";

export async function addFileToRunAction(
  run: string,
  node: string,
  file: RepoPath,
  revision: number,
): Promise<ActionResult> {
  const result = await explained(() => addFileToRun(run, node, file, revision).then(() => ({})));
  refresh();
  return result;
}

export async function probeRunAction(
  run: string,
  shown: Probe[],
): Promise<{ found: Record<string, boolean> } | { error: string }> {
  return explained(async () => ({ found: await probeRun(run, shown) }));
}
