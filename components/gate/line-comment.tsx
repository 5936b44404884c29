"use client";

import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { placeName, type CommentPlace, type LineComment } from "@/lib/view/gate/comments";

function Thread({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="border-y bg-canvas p-2 font-sans text-sm sm:pl-[6.75rem]">
      <div className="max-w-2xl rounded-lg border bg-surface shadow-card">{children}</div>
    </div>
  );
}

interface CommentEditorProps {
  place: CommentPlace;
  initial: string;
  /** Folding the file takes the editor away, so its text is handed over when it loses the focus. */
  onLeave(text: string): void;
  onSave(text: string): void;
  onClose(): void;
}

export function CommentEditor({
  place,
  initial,
  onLeave,
  onSave,
  onClose,
}: CommentEditorProps): ReactNode {
  const [text, setText] = useState(initial);
  // Read before the text area takes the focus, so that the keyboard can return to its line.
  const [opener] = useState(() => document.activeElement);
  const close = (): void => {
    onClose();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
  const save = (): void => {
    if (text.trim() === "") return;
    onSave(text);
    close();
  };
  return (
    <Thread>
      <div className="space-y-2 p-2">
        <textarea
          autoFocus
          rows={3}
          aria-label={`Comment for ${place.owner}`}
          placeholder={`What should ${place.owner} change on ${placeName(place)}?`}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onBlur={() => onLeave(text)}
          onKeyDown={(event) => {
            if (event.key === "Escape" && text === initial) close();
            if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey)) return;
            event.preventDefault();
            save();
          }}
          className="field block w-full"
        />
        <div className="flex flex-wrap items-center justify-end gap-2">
          <p className="mr-auto pl-1 text-xs text-faint">
            Comments are sent together, when you say.
          </p>
          <Button size="sm" variant="ghost" onClick={close}>
            Cancel
          </Button>
          <Button size="sm" variant="primary" disabled={text.trim() === ""} onClick={save}>
            Add comment
          </Button>
        </div>
      </div>
    </Thread>
  );
}

interface SavedCommentProps {
  comment: LineComment;
  onEdit(): void;
  onDelete(): void;
}

export function SavedComment({ comment, onEdit, onDelete }: SavedCommentProps): ReactNode {
  return (
    <Thread>
      <div className="flex flex-wrap items-center pt-1 pr-1 pl-3">
        <p className="mr-2 min-w-0 text-xs wrap-anywhere text-faint">
          To <strong className="font-medium text-ink">{comment.owner}</strong>
        </p>
        <Badge tone="warn" className="mr-auto">
          Not sent
        </Badge>
        <Button size="sm" variant="ghost" onClick={onEdit}>
          Edit
        </Button>
        <Button size="sm" variant="ghost" onClick={onDelete}>
          Delete
        </Button>
      </div>
      <p className="px-3 pt-0.5 pb-2.5 wrap-anywhere whitespace-pre-wrap">{comment.text}</p>
    </Thread>
  );
}
