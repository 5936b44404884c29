import path from "node:path";
import { auditWorktree, NOTHING_OWNED } from "../git/audit";
import { changesBetween, commitTree, revertPaths } from "../git/commits";
import { includesPath, type RepoPath } from "../plan/outcome";
import { CURRENT_REPO, type Check, type Command } from "../plan/plan";
import { failedRequired, type CommandResult, type Heads } from "../plan/work";
import { worktreeOf, type Site } from "./site";
import { openWorkspace, type Readiness } from "./workspace";
import { writeInside } from "./write-inside";

const FIX_MESSAGE = "Apply what the fixing checks rewrote";

export interface CheckRun {
  site: Site;
  heads: Heads;
  checks: Check[];
  readiness: Readiness;
  signal: AbortSignal;
}

/** Runs checks in clean worktrees of `heads`. A failed set-up counts as a failed check. */
export async function runChecks(run: CheckRun): Promise<CommandResult[]> {
  if (run.checks.length === 0) return [];
  const workspace = await openWorkspace(run.site, run.heads, run.readiness, run.signal);
  const isReady = failedRequired(workspace.setup).length === 0;

  const results: CommandResult[] = [];
  for (const check of run.checks) {
    if (!isReady || run.signal.aborted) break;
    results.push(await workspace.run(check));
  }
  await workspace.release();
  return isReady ? results : workspace.setup;
}

/** Runs a node's own commands as its attempt would, up to the first that fails. */
export async function runAcceptance(
  run: Omit<CheckRun, "checks">,
  steps: Command[],
  branch: { name: string; head: string },
): Promise<CommandResult[]> {
  const workspace = await openWorkspace(run.site, run.heads, run.readiness, run.signal);
  const { gitDir } = worktreeOf(run.site, CURRENT_REPO);
  writeInside(gitDir, `refs/heads/${branch.name}`, `${branch.head}\n`);
  const results = failedRequired(workspace.setup);
  for (const step of steps) {
    if (results.at(-1)?.exit) break;
    const check = { ...step, id: "acceptance", repo: CURRENT_REPO, required: true };
    results.push(await workspace.run(check));
  }
  await workspace.release();
  return results;
}

/**
 * Runs the checks that rewrite files, such as formatters, and commits what they did to `fixable`.
 * Their changes to any other file are nobody's to make, and are left out.
 */
export async function applyFixes(
  run: CheckRun,
  fixable: RepoPath[],
  onResult?: (result: CommandResult) => void,
): Promise<Heads> {
  const fixers = run.checks.filter((check) => check.fix);
  if (fixers.length === 0 || fixable.length === 0) return run.heads;

  const site = { ...run.site, recordDir: path.join(run.site.recordDir, "fixes") };
  const workspace = await openWorkspace(site, run.heads, run.readiness, run.signal);
  if (failedRequired(workspace.setup).length > 0) return run.heads;
  await workspace.ignoreLeftovers();
  for (const fixer of fixers) {
    const result = await workspace.run(fixer);
    onResult?.(result);
  }

  const fixed: Heads = {};
  for (const [name, start] of Object.entries(run.heads)) {
    const worktree = worktreeOf(site, name);
    const { repo } = worktree;
    const { tree } = await auditWorktree(worktree, NOTHING_OWNED);
    const commit = await commitTree(repo, { tree, parent: start, message: FIX_MESSAGE });
    const paths = (await changesBetween(repo, start, commit))
      .map((change) => change.path)
      .filter((path) => !includesPath(fixable, { repo: name, path }));
    fixed[name] = await revertPaths(repo, { start, commit, paths, message: FIX_MESSAGE });
  }
  return fixed;
}
