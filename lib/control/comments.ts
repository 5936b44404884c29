import * as z from "zod";
import { UserError } from "../plan/user-error";
import { commentSchema } from "../run/comment";
import { deleteComments, saveComment } from "../run/comments";
import type { Run } from "../run/run";
import { append } from "../store/run-log";
import { loadRun } from "../store/runs";
import type { Decider } from "./record-decision";

const changeSchema = z.union([
  z.object({ save: commentSchema.partial({ id: true }) }),
  z.object({ delete: z.array(z.int()) }),
]);
export type CommentChange = z.infer<typeof changeSchema>;

/** A comment decides nothing until it is sent, so it is taken in any state and at any revision. */
export async function changeComments(
  id: string,
  asked: CommentChange,
  by: Decider["by"],
): Promise<Run> {
  const { data: change, error } = changeSchema.options["save" in asked ? 0 : 1].safeParse(asked);
  if (!change) throw new UserError(error.issues.map(({ message }) => message).join(" "));
  await loadRun(id);
  return append(id, (run) => {
    const event =
      "save" in change ? saveComment(run, change.save) : deleteComments(run, change.delete);
    if (event && "refused" in event) throw new UserError(event.refused);
    return event && { by, event };
  });
}
