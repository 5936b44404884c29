"use client";

import type { ReactNode } from "react";
import type { Annotations } from "@/components/diff/hunk-rows";
import { draftAt, isAtLine, placeName, type Thread } from "@/lib/view/gate/comments";
import type { ChangedFile } from "@/lib/view/gate/files";
import type { DiffLine } from "@/lib/view/gate/patch";
import { CommentThread } from "./comment-thread";
import { useComments } from "./comments-context";

interface FileComments {
  count: number;
  annotations: Annotations;
  /** Begins a comment on the whole file, where that is possible. */
  begin?: () => void;
}

export function useFileComments(anchor: string, file: ChangedFile): FileComments {
  const { threads: all, canWrite, open } = useComments();
  const threads = all.filter((thread) => thread.anchor === anchor);
  const opener = (line?: DiffLine): { label: string; open(): void } | undefined => {
    const draft = canWrite && draftAt(file, line);
    if (!draft) return undefined;
    return { label: `Comment on ${placeName(draft.place)}`, open: () => open(draft) };
  };
  const draw = (some: Thread[], names?: "line"): ReactNode =>
    some.length > 0 && (
      <div
        className={`space-y-2 bg-canvas p-2 font-sans text-sm ${names ? "border-b" : "border-y sm:pl-[6.75rem]"}`}
      >
        {some.map((thread) => (
          <CommentThread key={thread.key} thread={thread} authors={file.authors} names={names} />
        ))}
      </div>
    );
  return {
    count: threads.filter(({ saved }) => saved).length,
    begin: opener()?.open,
    annotations: {
      opener,
      below: (line) => draw(threads.filter(({ place }) => isAtLine(place, file, line))),
      above: (drawn) =>
        draw(
          threads.filter(({ place }) => !drawn.some((line) => isAtLine(place, file, line))),
          "line",
        ),
    },
  };
}
