"use client";

import type { ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import { ActionButton } from "@/components/ui/action-button";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Mono } from "@/components/ui/mono";
import { Section } from "@/components/ui/section";
import { editOf, placeName, type CommentView, type Thread } from "@/lib/view/gate/comments";
import { CommentEditor } from "./comment-editor";
import { useComments } from "./comments-context";
import { useReview } from "./review-context";

interface ThreadProps {
  thread: Thread;
  authors?: string[];
  /** It is not beside its line, so it says where it belongs, with or without its file. */
  names?: "line" | "file";
}

export function CommentThread({ thread, authors = [], names }: ThreadProps): ReactNode {
  const { place, draft, saved } = thread;
  return (
    <div data-comment className="max-w-2xl rounded-lg border bg-surface shadow-card">
      {names && (
        <div className="flex items-baseline gap-2 rounded-t-lg border-b bg-sunken/60 px-3 py-1.5 text-xs text-faint">
          {names === "file" && <Mono className="font-medium text-ink">{place.label}</Mono>}
          <span className="shrink-0 first-letter:uppercase">{placeName(place)}</span>
          <span className="min-w-0 flex-1 truncate font-mono text-muted">{place.quote}</span>
        </div>
      )}
      {draft ? (
        <CommentEditor draft={draft} initial={saved?.text ?? ""} authors={authors} />
      ) : (
        saved && <SavedComment comment={saved} />
      )}
    </div>
  );
}

function SavedComment({ comment }: { comment: CommentView }): ReactNode {
  const { run } = useReview();
  const { open } = useComments();
  const { commentAction } = useActions();
  const { id, node, text, outdated, aside, remark } = comment;
  return (
    <>
      <div className="flex flex-wrap items-center pt-1 pr-1 pl-3">
        <p className="mr-2 min-w-0 text-xs wrap-anywhere text-faint">
          To <strong className="font-medium text-ink">{node}</strong>
        </p>
        <span className="mr-auto flex gap-1.5">
          {aside ? <Badge>Set aside</Badge> : <Badge tone="warn">Not sent</Badge>}
          {outdated && !aside && <Badge>Outdated</Badge>}
        </span>
        {!aside && (
          <Button size="sm" variant="ghost" onClick={() => open(editOf(comment))}>
            Edit
          </Button>
        )}
        <ActionButton size="sm" variant="ghost" action={() => commentAction(run, { delete: [id] })}>
          Delete
        </ActionButton>
      </div>
      <p className="px-3 pt-0.5 pb-2.5 wrap-anywhere whitespace-pre-wrap">{text}</p>
      {remark && <p className="border-t px-3 py-1.5 text-xs wrap-anywhere text-faint">{remark}</p>}
    </>
  );
}

/** No comment is out of sight just because its file is. */
export function OtherComments(): ReactNode {
  const threads = useComments().threads.filter(({ anchor }) => anchor === null);
  if (threads.length === 0) return null;
  return (
    <Section title="Comments on other work" count={threads.length}>
      <div className="space-y-2">
        {threads.map((thread) => (
          <CommentThread key={thread.key} thread={thread} names="file" />
        ))}
      </div>
    </Section>
  );
}
