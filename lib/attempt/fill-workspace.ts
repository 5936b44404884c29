import { randomUUID } from "node:crypto";
import { forgetFilled, writeFilled } from "../git/filled";
import { handOver } from "../git/worktree";
import { CURRENT_REPO } from "../plan/plan";
import { WORKSPACE } from "../plan/saved";
import { failedRequired, type Heads } from "../plan/work";
import { worktreeOf, type Site } from "./site";
import { openWorkspace, type Readiness } from "./workspace";

/** Prepares `heads` for a person, as for a worker that owns everything. */
export async function fillWorkspace(
  site: Site,
  heads: Heads,
  readiness: Readiness,
  signal: AbortSignal,
): Promise<void> {
  forgetFilled(site);
  const workspace = await openWorkspace(site, heads, readiness, signal);
  if (signal.aborted) return;
  await workspace.ignoreLeftovers();
  for (const { name: repo } of site.repos) {
    const owns = [{ repo, path: "**", syntax: "path" as const }];
    handOver(worktreeOf(site, repo), { node: WORKSPACE, repo, owns, offLimits: [], granted: [] });
  }
  const variables = Object.entries(workspace.envIn(CURRENT_REPO));
  writeFilled(site, {
    id: randomUUID(),
    heads,
    committed: heads,
    env: Object.fromEntries(variables.map(([name, value]) => [name, value ?? null])),
    failed: failedRequired(workspace.setup)[0],
  });
}
