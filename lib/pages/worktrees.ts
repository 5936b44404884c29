import { worktreeOf } from "../attempt/site";
import { nodeRun, type Run } from "../run/run";
import { attemptSite } from "../store/sites";

/** The folders in which a person can take over a node's work. */
export function worktreesOf(run: Run, node: string): string[] {
  const { attempts, holdsWorktree } = nodeRun(run, node);
  const attempt = attempts.at(-1);
  if (!attempt || !holdsWorktree) return [];
  const site = attemptSite(run, node, attempt);
  return site.repos.map(({ name }) => worktreeOf(site, name).dir);
}
