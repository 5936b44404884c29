import { plural } from "../text/plural";
import { sameValue } from "./amendment";
import { placeName, type Comment, type Written } from "./comment";
import { withAuthor } from "./design/authoring";
import type { Retry, RunEvent } from "./events";
import type { Refusal } from "./refusal";
import { locate, nodeRun, runStages, type Run } from "./run";

const OPENING =
  "A reviewer commented on your work. Address each comment, and change nothing else. " +
  "Lines are numbered as the reviewer saw them, so go by the quoted text.";

/** Why a comment can never be sent as the run stands, if it cannot. */
export function setAside(run: Run, { node, rewound }: Comment): "rewound" | "dropped" | null {
  if (rewound) return "rewound";
  return !locate(run, node) || nodeRun(run, node).state === "skipped" ? "dropped" : null;
}

/** The comments on work that is still part of the run. */
export function unsentComments(run: Run): Comment[] {
  return run.comments.filter((comment) => !setAside(run, comment));
}

/** `id` names the comment to replace. If that has been sent or deleted since, this is a new one. */
export function saveComment(
  run: Run,
  { id, rewound, ...written }: Written & Partial<Comment>,
): RunEvent | Refusal | null {
  const record = nodeRun(run, written.node);
  if (!rewound && record.attempts.length === 0 && record.work.length === 0) {
    return { refused: `This run has no work of ${written.node} to comment on.` };
  }
  const before = run.comments.find((comment) => comment.id === id);
  const isRewound = rewound || before?.rewound || record.rewound;
  const isTwice = run.comments.some(
    (other) => !other.rewound === !isRewound && sameValue(other, { ...other, ...written }),
  );
  if (isTwice && !before) return null;
  const comment = { ...written, id: before?.id ?? run.commentsWritten + 1 };
  return { type: "comment.saved", comment: isRewound ? { ...comment, rewound: true } : comment };
}

export function deleteComments(run: Run, ids: number[]): RunEvent | Refusal {
  const unknown = ids.find((id) => !run.comments.some((comment) => comment.id === id));
  if (unknown === undefined) return { type: "comments.deleted", ids };
  return { refused: `This run has no unsent comment ${unknown}.` };
}

/** A worker of an earlier wave can be asked too. The work of later waves is then carried over. */
export function sendComments(run: Run): RunEvent | Refusal {
  const comments = unsentComments(run);
  if (comments.length === 0) return { refused: "There is no comment to send." };
  const order = runStages(run).flatMap(({ nodes }) => nodes.map(({ id }) => id));
  const retries = retriesFor(comments)
    .sort((a, b) => order.indexOf(a.node) - order.indexOf(b.node))
    .flatMap((retry) => withAuthor(run, retry));
  return { type: "nodes.retried", retries, comments: comments.map(({ id }) => id) };
}

export function refuseWhileUnsent(run: Run, withoutSending = false): Refusal | undefined {
  const { length } = unsentComments(run);
  if (length === 0 || withoutSending) return undefined;
  const [have, them] = length === 1 ? ["has", "it"] : ["have", "them"];
  return {
    refused: `${plural(length, "comment")} in the review ${have} not been sent. Send or delete ${them}, or choose to go on without sending.`,
  };
}

/** One retry for each worker, holding its own comments and no others. */
export function retriesFor(comments: Written[]): Retry[] {
  const sorted = comments.toSorted(
    (a, b) => a.label.localeCompare(b.label) || (a.line ?? 0) - (b.line ?? 0),
  );
  return [...new Set(sorted.map(({ node }) => node))].map((node) => {
    const own = sorted.filter((comment) => comment.node === node);
    return { node, note: [OPENING, ...own.map(describe)].join("\n\n") };
  });
}

function describe(comment: Written): string {
  const quote = comment.line === null ? "" : `\n> ${comment.quote}`;
  return `${comment.label}, ${placeName(comment)}:${quote}\n\n${comment.text}`;
}
