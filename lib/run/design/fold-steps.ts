import { authorId, verificationId } from "../../plan/design/subtasks";
import type { EventOf } from "../events";
import { update } from "../fold-nodes";
import { isFinished } from "../node-run";
import { nodeRun, type Run } from "../run";

/** A verified step needs no author. Any other gets one, unless it only awaits its verification. */
export function takeInspection(run: Run, { steps }: EventOf<"steps.inspected">): void {
  run.stepsInspected = true;
  for (const { node, status } of steps) {
    if (isFinished(nodeRun(run, node))) continue;
    const ids = [authorId(node), verificationId(node)] as const;
    const [author, verification] = [nodeRun(run, ids[0]), nodeRun(run, ids[1])];

    if (status === "verified" && !author.request) {
      for (const id of ids.filter((one) => !isFinished(nodeRun(run, one)))) {
        update(run, id, { state: "skipped", skipReason: "The step was verified already." });
      }
    } else if (
      isFinished(author) &&
      (isFinished(verification) || verification.state === "failed")
    ) {
      update(run, ids[0], { state: "pending", skipReason: undefined });
    }
  }
}
