import type { Comment } from "./comment";
import { nodeRun, type Run } from "./run";

export function takeComment(run: Run, comment: Comment): void {
  const others = run.comments.filter(({ id }) => id !== comment.id);
  run.comments = [...others, comment].sort((a, b) => a.id - b.id);
  run.commentsWritten = Math.max(run.commentsWritten, comment.id);
}

export function removeComments(run: Run, ids: number[] = []): void {
  run.comments = run.comments.filter(({ id }) => !ids.includes(id));
}

/** A rewound node starts afresh, and its new work must not inherit them. */
export function setAsideRewound(run: Run): void {
  run.comments = run.comments.map((comment) =>
    nodeRun(run, comment.node).rewound ? { ...comment, rewound: true } : comment,
  );
}
