import path from "node:path";
import { auditWorktree, NOTHING_OWNED } from "../git/audit";
import { changesBetween, commitTree, revertPaths } from "../git/commits";
import { listed } from "../git/keep-files";
import { holdSteady, putBack } from "../git/steady";
import { concernsWholeRun } from "../git/way-out";
import { includesPath, type RepoPath } from "../plan/outcome";
import { CURRENT_REPO, type Check, type Command } from "../plan/plan";
import { failedRequired, type CommandResult, type Heads } from "../plan/work";
import { worktreeOf, type Site } from "./site";
import { openWorkspace, type Readiness, type Workspace } from "./workspace";
import { writeInside } from "./write-inside";

const FIX_MESSAGE = "Apply what the fixing checks rewrote";

export interface CheckRun {
  site: Site;
  heads: Heads;
  checks: Check[];
  readiness: Readiness;
  signal: AbortSignal;
}

/**
 * Runs checks in clean worktrees of `heads`. A failed set-up counts as a failed check. What a check
 * does to tracked files is undone before the next, except what a fixing one does to `fixable`.
 */
export async function runChecks(run: CheckRun, fixable: RepoPath[] = []): Promise<CommandResult[]> {
  const { site, heads, checks, readiness, signal } = run;
  if (checks.length === 0) return [];
  const workspace = await openWorkspace(site, heads, readiness, signal);
  const isReady = failedRequired(workspace.setup).length === 0;
  const results = isReady ? await runWhileTrue(run, workspace, fixable) : [];
  await workspace.release();
  if (!isReady) return workspace.setup;
  if (signal.aborted) return results;

  const afresh = { ...site, recordDir: `${site.recordDir}-more` };
  const rest = { ...run, site: afresh, checks: checks.slice(results.length) };
  return [...results, ...(await runChecks(rest, fixable))];
}

/** Stops early after a check that leaves a worktree beyond repair. */
async function runWhileTrue(
  { site, heads, checks, readiness, signal }: CheckRun,
  workspace: Workspace,
  fixable: RepoPath[],
): Promise<CommandResult[]> {
  const repos = Object.keys(heads);
  const wasSetUp = readiness.setup.length > 0 || !!readiness.install?.length;
  const isHeld = await unlessSpoilt(
    repos.map((repo) => holdSteady(worktreeOf(site, repo), wasSetUp)),
  );

  const results: CommandResult[] = [];
  for (const check of checks) {
    if (signal.aborted) break;
    const result = await workspace.run(check);
    const undo = async (repo: string): Promise<string[]> => {
      const tree = worktreeOf(site, repo);
      const stay = fixable.flatMap((file) => (check.fix && file.repo === repo ? file.path : []));
      const prefix = repo === check.repo ? "" : `../${path.basename(tree.dir)}/`;
      return (await putBack(tree, stay)).map((file) => prefix + file);
    };
    const undone = isHeld && !signal.aborted && (await unlessSpoilt(repos.map(undo)));
    const rewrote = listed(undone ? undone.flat() : []);
    results.push(rewrote.length > 0 ? { ...result, rewrote } : result);
    if (!undone) return results;
  }
  return signal.aborted ? results : runOnRewritten(checks, results, workspace);
}

/**
 * A check may be there to judge what an earlier one wrote, as `git diff --exit-code` is after a
 * generator. So those that follow a rewrite must also pass with nothing undone.
 */
async function runOnRewritten(
  checks: Check[],
  results: CommandResult[],
  workspace: Workspace,
): Promise<CommandResult[]> {
  const first = results.slice(0, -1).findIndex(({ rewrote }) => rewrote);
  if (first < 0) return results;
  const judged = results.slice(0, first);
  for (const [at, result] of [...results.entries()].slice(first)) {
    const again = await workspace.run(checks[at]!);
    judged.push(result.exit === 0 && again.exit !== 0 ? again : result);
  }
  return judged;
}

async function unlessSpoilt<T>(looks: Promise<T>[]): Promise<T[] | null> {
  await Promise.allSettled(looks);
  return Promise.all(looks).catch((error: unknown) => {
    if (concernsWholeRun(error)) throw error;
    return null;
  });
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
