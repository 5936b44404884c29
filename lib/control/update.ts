import { requireInPlace } from "../draft/repos";
import { refName, saveRef } from "../git/refs";
import { UserError } from "../plan/user-error";
import { conflicted } from "../run/additions/addition";
import { allowedDecisions } from "../run/decisions";
import type { Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { endedParentOf, movedBases } from "../store/branches";
import { findRun, listRuns, loadRun } from "../store/runs";
import { isOver } from "../store/workspace";
import { refuseUnrecorded } from "./edits";
import { recordDecision, type Decider } from "./record-decision";

/** Merges the moved base branches into a run. One that lacks nothing of them is left as it is. */
export async function updateRun(
  id: string,
  { resolve = false }: { resolve?: boolean },
  { by, revision }: Decider,
): Promise<Run> {
  const run = await loadRun(id);
  requireInPlace(run);
  await refuseUnrecorded(run, "update");
  const isAllowed = !run.landing && allowedDecisions(schedule(run).state).includes("update");
  const looks = isAllowed && !conflicted(run);
  const moved = looks ? await movedBases(run) : [];
  if (looks && moved.length === 0) return run;

  for (const { repo, tip } of moved)
    await saveRef(repo, refName(id, "bases", tip.slice(0, 10)), tip);
  const bases = Object.fromEntries(moved.map(({ repo, tip }) => [repo.name, tip]));
  const rebased = moved.flatMap(({ repo, branch, endedParent }) =>
    endedParent && branch ? [[repo.name, branch] as const] : [],
  );
  const branches = rebased.length > 0 ? Object.fromEntries(rebased) : undefined;
  const decider = { by, revision: revision ?? run.revision };
  return recordDecision(id, { kind: "update", bases, branches, resolve }, decider);
}

/** It would otherwise land on the result branch of a run that is over. */
export async function refuseEndedParent(run: Run): Promise<void> {
  const parent = await endedParentOf(run, run.proposal.repos[0]);
  if (!parent || isOver(run)) return;
  const branch = parent.proposal.repos[0].baseBranch ?? "HEAD";
  if (parent.closed === "rejected") {
    throw new UserError(
      `This run started from ${parent.id}, which was discarded. Update this run first, which moves its own work, and no other, onto ${branch}.`,
    );
  }
  const pull = parent.requests.length > 0 ? `Pull ${branch}, and update` : "Update";
  throw new UserError(
    `This run started from ${parent.id}, which has landed on ${branch}. ${pull} this run first.`,
  );
}

/** Updates the runs that started from `landed`. One that is busy or edited is offered it at its gate. */
export async function updateFollowers(landed: Run, by: Decider["by"]): Promise<void> {
  if (landed.closed !== "landed") return;
  const { gitDir, branch } = landed.proposal.repos[0];
  for (const { id, state, ...summary } of (await listRuns()).runs) {
    if (summary.gitDir !== gitDir || !allowedDecisions(state).includes("update")) continue;
    if ((await findRun(id))?.proposal.repos[0].baseBranch !== branch) continue;
    await updateRun(id, {}, { by }).catch((error: unknown) => {
      if (!(error instanceof UserError)) throw error;
    });
  }
}
