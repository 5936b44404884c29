// Work that had succeeded when its node was sent back. It can be kept until a later attempt succeeds.
import { includesPath } from "../plan/outcome";
import { setAside } from "./fold-conversation";
import type { Message } from "./message";
import { changedPaths, hasSucceeded, isFinished, type NodeRun } from "./node-run";
import type { Refusal } from "./refusal";
import { locate, nodeRun, type Run } from "./run";

/** Notes the earlier work as a record changes from `before`, whoever asked for another attempt. */
export function withEarlierWork(before: NodeRun, record: NodeRun): NodeRun {
  if (isFinished(record)) return record.earlier ? { ...record, earlier: undefined } : record;
  const { attempts, work, editedByHand, discarding } = record;
  if (hasSucceeded(before) && record.state === "pending") {
    const attempt = record.kept ?? attempts.length;
    const earlier = { attempt, of: attempts.length, work, editedByHand, dropped: discarding };
    return { ...record, earlier };
  }
  if (!record.earlier) return record;
  const dropped = discarding === before.discarding ? [] : discarding;
  // Edits by hand are only read after the decision, and belong to what was sent back.
  const edited = record.earlier.of === attempts.length && { work, editedByHand };
  const earlier = {
    ...record.earlier,
    ...edited,
    dropped: [...record.earlier.dropped, ...dropped],
  };
  return { ...record, earlier };
}

/** Why a node cannot go back to its earlier work, if it cannot. */
export function refuseKeeping(run: Run, id: string): Refusal | undefined {
  const node = locate(run, id)?.node;
  if (!nodeRun(run, id).earlier) {
    return { refused: `${id} has no earlier attempt that succeeded and was sent back.` };
  }
  // A swarm's candidates and a script's effects have moved on, and cannot be put back.
  if (node?.kind !== "agent" || node.swarm) {
    return { refused: `Only a single agent can go back to an earlier attempt. Retry ${id}.` };
  }
}

/**
 * The conversation once the attempts after `last` are discarded. What they dealt with is open
 * again, and what they said is stale, unless it is a question that has an answer.
 */
function withoutWorkAfter(record: NodeRun, last: number): Message[] {
  const conversation = record.conversation.map((message): Message => {
    const isUndone = message.state === "settled" && message.seenBy.some((number) => number > last);
    return isUndone ? { ...message, state: "open" } : message;
  });
  const afresh = setAside({ ...record, conversation });
  return conversation.map((message, at) => {
    const isTheirs = message.from === "worker" && (message.seenBy[0] ?? 0) > last;
    return (isTheirs && afresh[at]) || message;
  });
}

/** The change to a record that puts its earlier work back. */
export function keepingEarlier(record: NodeRun): Partial<NodeRun> {
  if (!record.earlier) return {};
  const { attempt, of, work, editedByHand, dropped } = record.earlier;
  const changed = changedPaths({ ...record, work });
  return {
    state: "done",
    kept: attempt,
    attempts: record.attempts.map((one) => (one.number > of ? { ...one, discarded: true } : one)),
    conversation: withoutWorkAfter(record, of),
    earlier: undefined,
    work,
    editedByHand,
    discarding: dropped.filter((file) => includesPath(changed, file)),
    request: undefined,
    limitedUntil: undefined,
    // Both hold what the later attempts did.
    holdsWorktree: false,
    session: undefined,
  };
}
