import { authorId, verificationId } from "../../plan/design/subtasks";
import { openNotes } from "../conversation";
import type { EventOf } from "../events";
import { update } from "../fold-nodes";
import { failureCause, isFinished, STOPPED_ALONE, type NodeRun } from "../node-run";
import { nodeRun, type Run } from "../run";

/**
 * A verified step needs no author, and nor does a person's own version. Any other gets one, unless
 * it only awaits its verification.
 */
export function takeInspection(run: Run, { steps }: EventOf<"steps.inspected">): void {
  run.stepsInspected = true;
  for (const { node, status, byPerson } of steps) {
    if (isFinished(nodeRun(run, node))) continue;
    const ids = [authorId(node), verificationId(node)] as const;
    const [author, verification] = [nodeRun(run, ids[0]), nodeRun(run, ids[1])];

    if (status === "verified" && !author.request && !isSentBack(run, node)) {
      for (const id of ids.filter((one) => !isFinished(nodeRun(run, one)))) {
        update(run, id, { state: "skipped", skipReason: "The step was verified already." });
      }
    } else if (byPerson && status !== "verified") {
      takeEditedStep(run, node);
    } else if (isFinished(author) && (isFinished(verification) || hasRefused(verification))) {
      update(run, ids[0], { state: "pending", skipReason: undefined });
    }
  }
}

/** One that a person stopped says nothing of the step, and waits for them. */
function hasRefused(verification: NodeRun): boolean {
  return verification.state === "failed" && failureCause(verification) !== STOPPED_ALONE;
}

/** A person has asked for another version, and its author has yet to write one. */
function isSentBack(run: Run, step: string): boolean {
  const author = nodeRun(run, authorId(step));
  const isAsked = author.request && !author.request.reactionTo;
  return !isFinished(author) && (isAsked || openNotes(author).length > 0);
}

export function takeEditedStep(run: Run, step: string): void {
  if (isSentBack(run, step)) return;
  if (!isFinished(nodeRun(run, authorId(step)))) {
    const skipReason = "A person wrote this version.";
    update(run, authorId(step), { state: "skipped", skipReason, request: undefined });
  }
  const due = { state: "pending", skipReason: undefined, editedByHand: true } as const;
  update(run, verificationId(step), due);
}
