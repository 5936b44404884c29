"use client";

import { useState, type ReactNode } from "react";
import { useActions } from "@/components/shell/actions";
import { Button } from "@/components/ui/button";
import { useAction } from "@/components/ui/use-action";
import { useStored } from "@/components/ui/use-stored";
import { placeName, type Draft } from "@/lib/view/gate/comments";
import { useComments } from "./comments-context";
import { useReview } from "./review-context";

interface CommentEditorProps {
  draft: Draft;
  initial: string;
  /** The workers that it could go to. */
  authors: string[];
}

export function CommentEditor({ draft, initial, authors }: CommentEditorProps): ReactNode {
  const { run } = useReview();
  const { keep, close: closeDraft } = useComments();
  const { commentAction } = useActions();
  const [pending, perform] = useAction();
  const [typed, setTyped] = useStored<{ text: string; node: string } | undefined>(
    `draft:${run}:${draft.key}`,
    undefined,
  );
  const { text, node } = typed ?? { text: initial, node: draft.place.node };
  // Read before the text area takes the focus, so that the keyboard can return to its line.
  const [opener] = useState(() => document.activeElement);
  const type = (change: Partial<NonNullable<typeof typed>>): void => {
    setTyped({ text, node, ...change });
    keep(draft);
  };
  const close = (): void => {
    closeDraft(draft);
    setTyped(undefined);
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
  const save = (): void => {
    if (text.trim() === "" || pending) return;
    const comment = { ...draft.place, id: draft.id, node, text };
    perform(() => commentAction(run, { save: comment }), close);
  };
  return (
    <div className="space-y-2 p-2">
      <textarea
        // One that comes back with the page must not pull the reader to it.
        autoFocus={!typed}
        rows={3}
        aria-label={`Comment for ${node}`}
        placeholder={`What should ${node} change in ${placeName(draft.place)}?`}
        value={text}
        readOnly={pending}
        onChange={({ target }) => type({ text: target.value })}
        onKeyDown={(event) => {
          if (event.key === "Escape" && text === initial) close();
          if (event.key !== "Enter" || !(event.metaKey || event.ctrlKey)) return;
          event.preventDefault();
          save();
        }}
        className="field block w-full"
      />
      <div className="flex flex-wrap items-center justify-end gap-2">
        {authors.length > 1 && (
          <label className="flex min-w-0 items-center gap-2 pl-1 text-xs text-faint">
            To
            <select
              value={node}
              onChange={({ target }) => type({ node: target.value })}
              className="field h-7 min-w-0 py-0 text-xs"
            >
              {authors.map((author) => (
                <option key={author} value={author}>
                  {author}
                </option>
              ))}
            </select>
          </label>
        )}
        <p className="mr-auto pl-1 text-xs text-faint">Comments are sent together, when you say.</p>
        <Button size="sm" variant="ghost" onClick={close}>
          Cancel
        </Button>
        <Button size="sm" variant="primary" disabled={pending || !text.trim()} onClick={save}>
          {draft.id === undefined ? "Add comment" : "Save comment"}
        </Button>
      </div>
    </div>
  );
}
