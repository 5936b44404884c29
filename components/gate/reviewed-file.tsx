"use client";

import { MessageSquare } from "lucide-react";
import { useState, type ReactNode } from "react";
import { FileDiff } from "@/components/diff/file-diff";
import { Button } from "@/components/ui/button";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useMarks } from "@/components/ui/use-stored";
import { fileAnchor, viewedKey, type ChangedFile } from "@/lib/view/gate/files";
import { useFileComments } from "./file-comments";
import { useReview } from "./review-context";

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
  const open = viewed === toggled;
  const toggle = (): void => setToggledAt(toggled ? null : now);
  const anchor = fileAnchor(owner, file.label);
  const { count, annotations, begin } = useFileComments(anchor, file);
  const hydrated = useHydrated();
  return (
    <FileDiff
      id={anchor}
      run={run}
      file={file}
      split={split}
      annotations={annotations}
      open={open}
      onToggle={toggle}
      headerClassName="sticky top-0 z-10 lg:top-16"
      aside={
        <>
          {begin && (
            <Button
              size="sm"
              variant="ghost"
              aria-label="Comment on the whole file"
              title="Comment on the whole file"
              disabled={!hydrated}
              className="-mr-1.5 px-1.5! tabular-nums"
              onClick={() => {
                if (!open) toggle();
                begin();
              }}
            >
              <MessageSquare aria-hidden />
              {count > 0 && count}
            </Button>
          )}
          <label className="flex shrink-0 cursor-pointer items-center gap-1.5 py-2 text-xs text-muted select-none">
            <input
              type="checkbox"
              checked={viewed}
              disabled={!hydrated}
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
        </>
      }
    />
  );
}
