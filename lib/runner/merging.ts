import { replay } from "../git/merge";
import type { Piece } from "../git/stack";
import { moveBranch, refName, saveRef } from "../git/refs";
import type { PlanNode } from "../plan/plan";
import type { Heads } from "../plan/work";
import type { RunEvent } from "../run/events";
import { headOf } from "../run/proposal";
import { headsBefore, nodeRun, type Run } from "../run/run";
import type { Stage } from "../run/stages";
import { withAdditionsOf } from "./adding";
import { withTicks } from "./ticks";

export function piecesOf(run: Run, repo: string, nodes: readonly PlanNode[]): Piece[] {
  return nodes.flatMap(({ id }) => {
    const { state, work } = nodeRun(run, id);
    const own = work.find((candidate) => candidate.repo === repo);
    return own && state !== "skipped" ? { id, start: own.start, commit: own.commit } : [];
  });
}

/** The stage's base with the changes of `nodes`, in every repository. Moves no branch. */
export async function combine(
  run: Run,
  stage: Stage,
  nodes: readonly PlanNode[],
): Promise<{ heads: Heads } | { conflict: { id: string; paths: string[] } }> {
  const heads: Heads = {};
  for (const repo of run.proposal.repos) {
    const base = headOf(headsBefore(run, stage), repo.name);
    const result = await replay(repo, base, piecesOf(run, repo.name, nodes));
    if ("conflict" in result) return result;
    heads[repo.name] = result.commit;
  }
  return { heads };
}

/** Keeps a merge from garbage collection, whether or not it ever reaches the result branch. */
export async function keepMerge(run: Run, heads: Heads): Promise<void> {
  const ref = refName(run.id, "merges", String(run.seq));
  await Promise.all(run.proposal.repos.map((repo) => saveRef(repo, ref, headOf(heads, repo.name))));
}

export async function mergeStage(run: Run, stage: Stage): Promise<RunEvent> {
  const result = await combine(run, stage, stage.nodes);
  if ("conflict" in result) {
    const { id: node, paths } = result.conflict;
    return { type: "wave.conflicted", stage: stage.key, node, paths };
  }
  const added = await withAdditionsOf(run, stage, await withTicks(run, stage, result.heads));
  if ("type" in added) return added;
  const { heads } = added;
  await keepMerge(run, heads);
  return { type: "wave.merged", stage: stage.key, heads };
}

/** Makes the result branch hold the last merge that passed its checks. */
export async function publish(run: Run): Promise<RunEvent> {
  for (const repo of run.proposal.repos) {
    // The person may rewrite their branch, and the result branch, while the run still needs this.
    if (!run.published || repo.base === headOf(run.heads, repo.name)) {
      await saveRef(repo, refName(run.id, "base"), repo.base);
    }
    const from = run.published && headOf(run.published, repo.name);
    await moveBranch(repo, repo.branch, headOf(run.heads, repo.name), from);
  }
  return { type: "branch.moved", heads: run.heads };
}
