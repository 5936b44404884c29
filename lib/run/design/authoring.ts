import { FAULTY_STEP, stepOf, stepsOf } from "../../plan/design/authored-step";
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

/** An authored step whose turn is still to come. */
export function isStepAhead(run: Run, id: string): boolean {
  const node = run.proposal.plan.nodes.find((one) => one.id === id);
  return !!node && !!stepOf(node) && nodeRun(run, id).state === "pending";
}

/** Sends a failed step to a new author, as often as its `retries` allow. A person's is left alone. */
export function nextRewrite(run: Run): RunEvent | undefined {
  for (const { node, retries } of stepsOf(run.proposal.plan)) {
    if (!authoringFailed(run, node)) continue;
    const author = nodeRun(run, authorId(node));
    if (failureCause(author) === STOPPED_ALONE) continue;
    if (nodeRun(run, verificationId(node)).editedByHand) continue;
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
  // To ask for the step itself would make it run whatever its condition says.
  const own = isStepAhead(run, asked.node) ? [] : [{ node: asked.node }];
  return [...own, { ...asked, node: author.id }];
}
