import { existsSync } from "node:fs";
import { Claims, sharedPath } from "../plan/claims";
import type { Finding } from "../plan/finding";
import type { Plan, Scope } from "../plan/plan";
import { mayWrite } from "../plan/scope";
import { changedPaths, isFinished } from "../run/node-run";
import type { RunRepo } from "../run/proposal";
import { latestProposal, nodeRun, type Run } from "../run/run";
import { storeFile } from "../store/database";
import { listRuns, loadRun } from "../store/runs";
import { listed } from "../text/list";

const NAMED = 5;

type Repos = readonly (Pick<RunRepo, "name" | "gitDir"> & { base?: string })[];

/**
 * Where a plan meets the unfinished runs of its repositories. It is true only of this moment, so it
 * is never stored with a proposal. `own` is the plan's own run.
 */
export async function otherRunWarnings(plan: Plan, repos: Repos, own?: string): Promise<Finding[]> {
  // Reading would create the store, and a dry run leaves nothing behind.
  if (!existsSync(storeFile())) return [];
  const others = (await listRuns()).runs.filter(
    ({ id, state }) => id !== own && state !== "landed" && state !== "rejected",
  );
  const claims = new Claims();
  plan.nodes.forEach((node) => claims.add(node));
  const findings: Finding[] = [];
  for (const { id } of others) {
    const other = await loadRun(id);
    const { changed, owned } = sharedWith(plan, claims, repos, other);
    const parts = [
      changed.length > 0 && `has changed ${describePaths(changed)}`,
      owned.length > 0 && `owns ${describePaths(owned)}`,
    ].filter(Boolean);
    if (parts.length === 0) continue;
    const { branch } = other.proposal.repos[0];
    const orFollow = other.published ? `, or start from its result: the base ${branch}` : "";
    findings.push({
      code: "OTHER-RUN",
      severity: "warning",
      message: `The unfinished run ${id} ${parts.join(", and ")}, which this plan may change too.`,
      remedy: `Whichever lands second may conflict. Land or discard ${id} first${orFollow}.`,
    });
  }
  return findings;
}

/** A task list is left out, since a new run takes only the tasks that are still open. */
export async function landedWarnings(plan: Plan, file: string): Promise<Finding[]> {
  if (plan.taskList || plan.format === "task" || !existsSync(storeFile())) return [];
  const { runs } = await listRuns();
  const landed = runs.find(({ planFile, state }) => planFile === file && state === "landed");
  if (!landed) return [];
  const day = new Date(landed.updatedAt).toISOString().slice(0, 10);
  return [
    {
      code: "LANDED",
      severity: "warning",
      message: `This plan has already landed, as the run ${landed.id} on ${day}.`,
      remedy: "A new run does all of it again, so go on only if you mean that.",
    },
  ];
}

function sharedWith(
  plan: Plan,
  claims: Claims,
  repos: Repos,
  run: Run,
): { changed: string[]; owned: string[] } {
  const theirs = latestProposal(run);
  const owns = plan.nodes.flatMap((node) => node.owns);
  const [changed, owned] = [new Set<string>(), new Set<string>()];
  for (const { name, label, gitDir } of theirs.repos) {
    const ours = repos.find((repo) => repo.gitDir === gitDir);
    if (!ours) continue;
    const named = (path: string): string => (repos.length > 1 ? `${label}:${path}` : path);
    const startsFromIt = ours.base === run.heads[name];

    for (const node of theirs.plan.nodes) {
      const record = nodeRun(run, node.id);
      const hasMerged = run.contents.work.has(node.id);
      const isOver = run.closed !== null || isFinished(record);
      if (record.state === "skipped" || (hasMerged ? startsFromIt && isOver : run.closed)) continue;
      for (const { repo, path } of changedPaths(record)) {
        if (repo === name && mayWrite(owns, plan.offLimits, ours.name, path))
          changed.add(named(path));
      }
      // What a finished node owns and left alone can no longer conflict.
      for (const scope of isOver ? [] : node.owns.filter(({ repo }) => repo === name)) {
        const here: Scope = { ...scope, repo: ours.name };
        for (const claim of claims.against(here)) owned.add(named(sharedPath(claim.scope, here)));
      }
    }
  }
  return { changed: [...changed], owned: [...owned].filter((path) => !changed.has(path)) };
}

function describePaths(paths: string[]): string {
  if (paths.includes("**")) return "the whole repository";
  return listed(paths, NAMED);
}
