import { streamPatch } from "../git/diff";
import { UserError } from "../plan/user-error";
import type { Heads } from "../plan/work";
import { basesOf, newestMerge, type Addition } from "../run/additions/addition";
import { headOf, type RunRepo } from "../run/proposal";
import { locate, nodeRun, type Run } from "../run/run";

/** Two commits of one repository, whose difference is some work. */
export interface Span {
  repo: RunRepo;
  from: string;
  to: string;
}

export function between(run: Run, from: Heads, to: Heads): Span[] {
  return run.proposal.repos.map((repo) => ({
    repo,
    from: headOf(from, repo.name),
    to: headOf(to, repo.name),
  }));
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

/** For an update whose conflict is settled, only what was made of that. */
export function additionSpans(run: Run, { kind, change, conflict, resolution }: Addition): Span[] {
  const shown = (kind === "update" && !conflict && resolution) || change;
  return shown ? between(run, shown.start, shown.heads) : [];
}

/** All that has merged, and a merge that is held back by its checks. */
export function runSpans(run: Run): Span[] {
  const { heads, contents } = newestMerge(run);
  return between(run, basesOf(run, contents), heads);
}

function spansNamed(run: Run, name: string): Span[] {
  const addition = !locate(run, name) && run.additions.all.find((one) => one.name === name);
  return addition ? additionSpans(run, addition) : nodeSpans(run, name);
}

/** In pieces, since a worker may have added more than fits in memory. */
export async function* patchOf(run: Run, node?: string): AsyncGenerator<Buffer> {
  const spans = node === undefined ? runSpans(run) : spansNamed(run, node);
  const several = run.proposal.repos.length > 1;
  for (const { repo, from, to } of spans) {
    yield* streamPatch(repo, from, to, several ? `${repo.label}/` : "");
  }
}
