"use client";

import { useState, type ReactNode } from "react";
import { FileDiff } from "@/components/diff/file-diff";
import type { Annotations } from "@/components/diff/hunk-rows";
import { useMarks } from "@/components/diff/use-stored";
import { useHydrated } from "@/components/ui/use-hydrated";
import { placeKey, placeName, placeOf } from "@/lib/view/gate/comments";
import { fileAnchor, viewedKey, type ChangedFile } from "@/lib/view/gate/files";
import { CommentEditor, SavedComment } from "./line-comment";
import { useReview } from "./review-context";
import { useComments } from "./use-comments";

interface ReviewedFileProps {
  file: ChangedFile;
  owner: string | null;
  split: boolean;
}

export function ReviewedFile({ file, owner, split }: ReviewedFileProps): ReactNode {
  const { run } = useReview();
  const [marks, setViewed] = useMarks(`viewed:${run}`, [viewedKey(file)]);
  // Folding by hand holds only until the mark or the file changes.
  const [toggledAt, setToggledAt] = useState<string | null>(null);
  const viewed = marks > 0;
  const now = `${file.version} ${viewed}`;
  const toggled = toggledAt === now;
  return (
    <FileDiff
      id={fileAnchor(owner, file.label)}
      run={run}
      file={file}
      split={split}
      annotations={useAnnotations(owner, file)}
      open={viewed === toggled}
      onToggle={() => setToggledAt(toggled ? null : now)}
      headerClassName="sticky top-0 z-10 lg:top-16"
      aside={
        <label className="flex shrink-0 cursor-pointer items-center gap-1.5 py-2 text-xs text-muted select-none">
          <input
            type="checkbox"
            checked={viewed}
            disabled={!useHydrated()}
            className="size-3.5 accent-primary"
            onChange={({ target }) => {
              setToggledAt(null);
              setViewed(target.checked);
              // Folding a long file from its pinned header would otherwise leave the reader far below it.
              target
                .closest("[data-file]")
                ?.querySelector("button")
                ?.focus({ preventScroll: true });
              requestAnimationFrame(() =>
                target.closest("[data-file]")?.scrollIntoView({ block: "nearest" }),
              );
            }}
          />
          Viewed
        </label>
      }
    />
  );
}

function useAnnotations(owner: string | null, file: ChangedFile): Annotations | undefined {
  const { commentable } = useReview();
  const { comments, save, remove } = useComments();
  const [drafts, setDrafts] = useState<Record<string, string | undefined>>({});
  if (owner === null || !commentable.includes(owner)) return undefined;

  const saved = new Map(comments.map((comment) => [placeKey(comment), comment]));
  const setDraft = (key: string, next: (draft?: string) => string | undefined): void =>
    setDrafts((all) => ({ ...all, [key]: next(all[key]) }));
  const edit = (key: string): void => setDraft(key, (draft) => draft ?? saved.get(key)?.text ?? "");
  return {
    label: (line) => `Comment on ${placeName(placeOf(owner, file, line))}`,
    open: (line) => edit(placeKey(placeOf(owner, file, line))),
    below(line) {
      const place = placeOf(owner, file, line);
      const key = placeKey(place);
      const [comment, draft] = [saved.get(key), drafts[key]];
      if (draft === undefined) {
        return (
          comment && (
            <SavedComment
              comment={comment}
              onEdit={() => edit(key)}
              onDelete={() => remove([place])}
            />
          )
        );
      }
      return (
        <CommentEditor
          place={place}
          initial={draft}
          onLeave={(text) => setDraft(key, (open) => (open === undefined ? open : text))}
          onSave={(text) => save({ ...place, text })}
          onClose={() => setDraft(key, () => undefined)}
        />
      );
    },
  };
}
