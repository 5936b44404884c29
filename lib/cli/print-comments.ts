import { inert } from "../text/inert";
import { plural } from "../text/plural";
import { placeName, type CommentsView, type CommentView } from "../view/gate/comments";
import type { Offer } from "../view/gate/offers";
import { commandFor, commandLine } from "./command-line";
import { styled } from "./output";
import { describeWays, indent, type Way } from "./print-gate";

function describeComment(comment: CommentView): string {
  const { id, node, label, quote, text, outdated, aside, remark } = comment;
  const state = aside ? " (set aside)" : outdated ? " (outdated)" : "";
  const body = [quote && styled("dim", `> ${quote}`), inert(text), remark && styled("dim", remark)];
  const head = inert(`${id}. To ${node}, on ${label}, ${placeName(comment)}${state}`);
  return `${head}\n${indent(body.filter(Boolean).join("\n"), "   ")}`;
}

/** `held` is the decision that was refused because of them. */
export function describeComments(
  run: string,
  { comments, canSend }: CommentsView,
  held?: Offer["request"] & { kind: "continue" | "land" },
): string {
  if (comments.length === 0) return "";
  const unsent = comments.filter(({ aside }) => !aside).length;
  const ways: Way[] = [];
  if (canSend && unsent > 0)
    ways.push([commandLine(run, "send"), `Send ${plural(unsent, "comment")}`]);
  ways.push([commandLine(run, "uncomment", "NUMBER"), "Delete one"]);
  if (held)
    ways.push([
      commandFor(run, { ...held, withoutSending: true }),
      "Go on; they stay with the run",
    ]);
  return [
    styled("yellow", `${plural(comments.length, "comment")} not sent:`),
    indent(comments.map(describeComment).join("\n")),
    describeWays(ways),
  ].join("\n");
}
