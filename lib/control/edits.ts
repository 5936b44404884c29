// A person's edits, in the workspace or on the result branch, on their way into a run.
import { auditWorktree, NOTHING_OWNED } from "../git/audit";
import { commitTree } from "../git/commits";
import { writeFilled } from "../git/filled";
import { joinMessages, ownMessages, withTrailers } from "../git/own-message";
import { refName, saveRef } from "../git/refs";
import { describeCommit } from "../git/repository";
import { headOfWorktree } from "../git/side-commits";
import { worktreeOf } from "../git/slot";
import { updateRecord } from "../git/worktree";
import { requireInPlace } from "../draft/repos";
import { UserError } from "../plan/user-error";
import type { Heads } from "../plan/work";
import { conflicted } from "../run/additions/addition";
import { allowedDecisions, type DecisionKind } from "../run/decisions";
import { headOf, sameHeads } from "../run/proposal";
import type { Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { branchEdits } from "../store/branches";
import { loadRun } from "../store/runs";
import { inspectWorkspace, workspaceSite, type WorkspaceState } from "../store/workspace";
import { listed } from "../text/list";
import { recordDecision, type Decider } from "./record-decision";

const NAMED_PATHS = 5;

function allows(run: Run, kind: DecisionKind): boolean {
  return !run.landing && allowedDecisions(schedule(run).state).includes(kind);
}

/** These decisions go on from the result as it is recorded, and would leave the edits behind. */
export async function refuseUnrecorded(run: Run, kind: DecisionKind): Promise<void> {
  if (!allows(run, kind)) return;
  requireInPlace(run);
  const [workspace, branch] = await Promise.all([inspectWorkspace(run), branchEdits(run)]);
  const repo = run.proposal.repos.find(({ name }) => branch?.heads[name] !== branch?.start[name]);
  if (branch && repo) {
    const tip = await describeCommit(repo, headOf(branch.heads, repo.name), '%h "%s"');
    throw new UserError(
      `The result branch ${repo.branch} has commits that the run has not checked, up to ${tip}. ` +
        `Resume the run to take them in, then ${kind}.`,
    );
  }
  const paths = workspace?.unrecorded.map(({ path }) => path) ?? [];
  if (paths.length === 0) return;
  throw new UserError(
    `The workspace has edits that are not recorded: ${listed(paths, NAMED_PATHS)}. ` +
      `Resume the run to commit and check them, or undo them, then ${kind}.`,
  );
}

/** A resume, with whatever the person has edited since the run came to rest. */
export async function resumeRun(
  id: string,
  { waiveBaseline }: { waiveBaseline?: boolean },
  { by, revision }: Decider,
): Promise<Run> {
  const run = await loadRun(id);
  const decider = { by, revision: revision ?? run.revision };
  const plain = (): Promise<Run> => recordDecision(id, { kind: "resume", waiveBaseline }, decider);
  if (!allows(run, "workspace")) return plain();

  requireInPlace(run);
  const [state, branch] = await Promise.all([inspectWorkspace(run), branchEdits(run)]);
  const heads = state && (await commitWorkspace(run, state));
  // A conflict that has no markers may be right as it stands.
  const accepts = state?.isCurrent && !run.halt && conflicted(run) && !conflicted(run)?.resolver;
  const isEdited = state && heads && (accepts || !sameHeads(heads, state.start));
  if (!isEdited && !branch) return plain();

  const ref = refName(id, "edits", `branch-${run.seq}`);
  for (const repo of run.proposal.repos) {
    if (branch) await saveRef(repo, ref, headOf(branch.heads, repo.name));
  }
  const workspace = isEdited ? { id: state.filled.id, start: state.start, heads } : undefined;
  const edits = { branch, workspace };
  return recordDecision(id, { kind: "workspace", edits, waiveBaseline }, decider, () => {
    if (isEdited) markRecorded(run, state, heads);
  });
}

/** One commit in each repository that was edited, under a ref. */
async function commitWorkspace(run: Run, state: WorkspaceState): Promise<Heads> {
  const { start, filled, unrecorded } = state;
  const site = workspaceSite(run);
  const heads = { ...start };
  for (const repo of site.repos) {
    const paths = unrecorded.filter((file) => file.repo === repo.name).map(({ path }) => path);
    if (paths.length === 0) continue;
    const worktree = worktreeOf(site, repo.name);
    const { tree } = await auditWorktree(worktree, NOTHING_OWNED);
    const own = joinMessages(await ownMessages(worktree, headOf(filled.committed, repo.name)));
    const subject = `Edit ${paths.length > 1 ? `${paths.length} files` : paths[0]} by hand`;
    const message = withTrailers(own, `${joinMessages([subject])}\n\nWavegate-Run: ${run.id}`);
    const commit = await commitTree(repo, { tree, parent: headOf(start, repo.name), message });
    await saveRef(repo, refName(run.id, "edits", commit.slice(0, 10)), commit);
    heads[repo.name] = commit;
  }
  return heads;
}

/** Only once the log has the edits may the way out take them for saved. */
function markRecorded(run: Run, { filled }: WorkspaceState, heads: Heads): void {
  const site = workspaceSite(run);
  const committed = { ...filled.committed };
  for (const { name } of site.repos) {
    const worktree = worktreeOf(site, name);
    updateRecord(worktree, { savedAs: headOf(heads, name), unsaved: false });
    committed[name] = headOfWorktree(worktree) ?? headOf(committed, name);
  }
  writeFilled(site, { ...filled, committed });
}
