import { FAULTY_STEP, stepsOf } from "../../plan/design/authored-step";
import { authorId, dutyOf, verificationId } from "../../plan/design/subtasks";
import { nodeCeilingReached } from "../ceilings";
import type { Retry, RunEvent } from "../events";
import { failureCause, isFinished, STOPPED_ALONE } from "../node-run";
import { locate, nodeRun, type Run } from "../run";

const REWRITE = "authoring";

/** Its author or its verification has failed, and neither has been asked to try again. */
export function authoringFailed(run: Run, step: string): boolean {
  const author = nodeRun(run, authorId(step));
  if (isFinished(nodeRun(run, step))) return false;
  return isFinished(author)
    ? nodeRun(run, verificationId(step)).state === "failed"
    : author.state === "failed";
}

/** Sends a failed step to a new author, as often as its `retries` allow. */
export function nextRewrite(run: Run): RunEvent | undefined {
  for (const { node, retries } of stepsOf(run.proposal.plan)) {
    if (!authoringFailed(run, node)) continue;
    const author = nodeRun(run, authorId(node));
    if (failureCause(author) === STOPPED_ALONE) continue;
    const mayHelp =
      author.state === "failed" || failureCause(nodeRun(run, verificationId(node))) === FAULTY_STEP;
    const used = author.attempts.filter(({ request }) => request?.reactionTo === REWRITE).length;
    if (mayHelp && used < retries && !nodeCeilingReached(run, author)) {
      return { type: "node.reacted", node: authorId(node), failure: REWRITE };
    }
  }
  return undefined;
}

/** A script cannot read a note or use a model, so those are for its author. */
export function withAuthor(run: Run, asked: Retry): Retry[] {
  const author = locate(run, authorId(asked.node))?.node;
  const rewrites = asked.note || asked.model || authoringFailed(run, asked.node);
  if (!author || dutyOf(author) !== "author" || !rewrites) return [asked];
  return [{ node: asked.node }, { ...asked, node: author.id }];
}
