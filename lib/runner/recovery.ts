import {
  captureEdits,
  concludeAttempt,
  describeUnsaved,
  discardPaths,
  resetWorktrees,
} from "../attempt/capture";
import { clearStaleLocks, refName } from "../git/refs";
import { endLeftovers } from "../process/leftovers";
import type { EventOf } from "../run/events";
import { latestOutcome, type NodeRun } from "../run/node-run";
import type { Run } from "../run/run";
import { attemptSite, processTag } from "../store/sites";
import { saveStep } from "./design/steps";
import { RemoteAttempts } from "./remote-attempt";
import type { Session } from "./session";

type Edit = EventOf<"worktrees.audited">["edits"][number];
type Failure = { node: string; message: string };

/** Nothing of an earlier runner may still be at work when this one begins. */
export async function clearTheWay(run: Run): Promise<void> {
  await endLeftovers(processTag(run));
  await Promise.all(run.proposal.repos.map((repo) => clearStaleLocks(repo, run.id, repo.branch)));
}

/** Brings the log up to date with the worktrees: after a crash, a person's edits, or a drop. */
export async function auditWorktrees(session: Session, before: Run): Promise<void> {
  await RemoteAttempts.of(session, before)?.recall(before);
  let run = before;
  for (const [node, { attempts }] of before.nodes) {
    const attempt = attempts.at(-1);
    if (!attempt || attempt.outcome) continue;
    const site = attemptSite(run, node, attempt);
    const outcome = await saveStep(run, site, await concludeAttempt(site));
    run = await session.record({
      type: "attempt.finished",
      node,
      attempt: attempt.number,
      outcome,
    });
  }

  const edits: Edit[] = [];
  const failures: Failure[] = [];
  for (const [node, record] of run.nodes) {
    const edit = await auditNode(run, node, record, (message) => failures.push({ node, message }));
    if (edit) edits.push(edit);
  }
  await session.record({ type: "worktrees.audited", edits, ...(failures[0] && { failures }) });
}

async function auditNode(
  run: Run,
  node: string,
  record: NodeRun,
  fail: (message: string) => void,
): Promise<Edit | null> {
  const attempt = record.attempts.at(-1);
  if (!attempt) return null;
  const site = attemptSite(run, node, attempt);
  const ref = (kind: string): string =>
    refName(run.id, "nodes", node, `${attempt.number}-${kind}${run.seq}`);
  const failNode = (error: unknown): null => {
    fail(describeUnsaved(site, error));
    return null;
  };

  const known = record.rewound ? (latestOutcome(record)?.work ?? []) : record.work;
  const edited = record.holdsWorktree
    ? await captureEdits(site, known, ref("audit")).catch(failNode)
    : null;
  if (record.discarding.length === 0) return edited && { node, work: edited, byHand: true };

  const work = await discardPaths(site, edited ?? known, record.discarding, ref("drop"));
  if (record.holdsWorktree) await resetWorktrees(site, work).catch(failNode);
  return { node, work, byHand: edited !== null };
}
