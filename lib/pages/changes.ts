import { streamPatch } from "../git/diff";
import { UserError } from "../plan/user-error";
import type { RunRepo } from "../run/proposal";
import { currentStage, locate, nodeRun, stageRun, type Run } from "../run/run";

/** Two commits of one repository, whose difference is some work. */
export interface Span {
  repo: RunRepo;
  from: string;
  to: string;
}

export function requireNode(run: Run, node: string): void {
  if (locate(run, node) || run.nodes.has(node)) return;
  throw new UserError(`The run ${run.id} has no node named ${node}.`);
}

export function nodeSpans(run: Run, node: string): Span[] {
  requireNode(run, node);
  return nodeRun(run, node).work.flatMap(({ repo: name, start, commit }) => {
    const repo = run.proposal.repos.find((candidate) => candidate.name === name);
    return repo ? { repo, from: start, to: commit } : [];
  });
}

/** All that has merged, and a merge that is held back by its checks. */
export function runSpans(run: Run): Span[] {
  const stage = run.closed ? undefined : currentStage(run);
  const heads = (stage && stageRun(run, stage).merge?.heads) ?? run.heads;
  return run.proposal.repos.map((repo) => ({
    repo,
    from: repo.base,
    to: heads[repo.name] ?? repo.base,
  }));
}

/** In pieces, since a worker may have added more than fits in memory. */
export async function* patchOf(run: Run, node?: string): AsyncGenerator<Buffer> {
  const spans = node === undefined ? runSpans(run) : nodeSpans(run, node);
  const several = run.proposal.repos.length > 1;
  for (const { repo, from, to } of spans) {
    yield* streamPatch(repo, from, to, several ? `${repo.label}/` : "");
  }
}
