import type { Comment } from "../../run/comment";
import { setAside } from "../../run/comments";
import { latestStages, locate, type Run } from "../../run/run";
import { stageTitle } from "../../run/stages";
import type { CommentsView } from "./comments";
import { allows } from "./offers";

/** `outdated` has an answer for each of the run's comments. */
export function commentsView(run: Run, outdated: boolean[]): CommentsView {
  return {
    comments: run.comments.map((comment, index) => ({
      ...comment,
      outdated: outdated[index] ?? false,
      aside: setAside(run, comment) !== null,
      remark: remarkOn(run, comment),
    })),
    canWrite: run.closed === null,
    canSend: allows(run, "send"),
  };
}

function remarkOn(run: Run, comment: Comment): string | undefined {
  const aside = setAside(run, comment);
  if (aside) return `The work that this is about was ${aside}, so it will not be sent.`;
  const stage = locate(run, comment.node)?.stage;
  if (run.closed || !stage || latestStages(run).includes(stage)) return undefined;
  return `${stageTitle(stage)} merges again once ${comment.node} has answered. Later work is kept, and goes back on top.`;
}
