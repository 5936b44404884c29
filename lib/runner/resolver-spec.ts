import type { AttemptSpec } from "../attempt/spec";
import { homeRepo } from "../briefs/brief";
import { resolverBrief } from "../briefs/resolver";
import { refName } from "../git/refs";
import { includesPath, type RepoPath } from "../plan/outcome";
import type { PlanNode } from "../plan/plan";
import { conflicted } from "../run/additions/addition";
import { remainingFor } from "../run/ceilings";
import { changedPaths } from "../run/node-run";
import { headOf } from "../run/proposal";
import { nodeRun, type Run } from "../run/run";
import { chooseAgent } from "./agent";

/** Describes the attempt that `run` has just recorded for the resolver of its conflict. */
export async function describeResolving(run: Run, node: PlanNode): Promise<AttemptSpec> {
  const { kind, change, conflict } = conflicted(run) ?? {};
  if (!kind || !change || !conflict) throw new Error(`${node.id} has no conflict to resolve.`);
  const { plan, settings, repos } = run.proposal;
  const record = nodeRun(run, node.id);
  const attempt = record.attempts.length;
  const home = homeRepo(node);
  const limits = remainingFor(run, record);

  const pathOf = ({ repo, path }: RepoPath): string =>
    repo === home ? path : `../${repos.find(({ name }) => name === repo)?.label}/${path}`;
  const authors = plan.nodes.filter(({ id }) =>
    changedPaths(nodeRun(run, id)).some((file) => includesPath(conflict.paths, file)),
  );
  return {
    run: run.id,
    node: node.id,
    attempt,
    ...(await chooseAgent(run, node)),
    brief: resolverBrief(plan, {
      incoming: kind,
      files: conflict.paths.map(pathOf),
      tasks: authors.map(({ id, task }) => ({ node: id, task })),
      ours: headOf(change.start, home),
      theirs: headOf(conflict.theirs, home),
      limits,
    }),
    message: `Resolve the conflicts\n\nWavegate-Run: ${run.id}\nWavegate-Node: ${node.id}`,
    home,
    repos: repos.map(({ name }) => {
      const start = headOf(change.heads, name);
      return { name, start, from: record.work.find(({ repo }) => repo === name)?.commit ?? start };
    }),
    ref: refName(run.id, "nodes", node.id, String(attempt)),
    owns: node.owns,
    granted: [],
    // The plan's limits are on its own workers. A conflict has to be resolved wherever it is.
    offLimits: [],
    limits,
    stallMs: settings.stallMinutes * 60_000,
    readiness: settings,
    conflicted: true,
  };
}
