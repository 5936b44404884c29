import clsx from "clsx";
import { diffWordsWithSpace } from "diff";
import type { ReactNode } from "react";
import { Mono } from "@/components/ui/mono";
import type { Surprise } from "@/lib/view/gate/surprise";

const MAX_EDITS = 400;

/** A declaration as it was approved beside what the tree has, with the words that differ marked. */
export function Sides({ path, approved, actual }: NonNullable<Surprise["sides"]>): ReactNode {
  const words = actual && diffWordsWithSpace(approved, actual, { maxEditLength: MAX_EDITS });
  const marked = (side: "added" | "removed", whole: string): ReactNode =>
    words
      ? words.map((word, index) => {
          if (!word.added && !word.removed) return word.value;
          if (!word[side]) return null;
          const Tag = side === "added" ? "ins" : "del";
          const tone = side === "added" ? "bg-ok/20" : "bg-danger/20";
          return (
            <Tag key={index} className={clsx("rounded-xs no-underline", tone)}>
              {word.value}
            </Tag>
          );
        })
      : whole;
  return (
    <div className="overflow-clip rounded-lg border">
      <p className="border-b px-3 py-1.5 wrap-anywhere">
        <Mono>{path}</Mono>
      </p>
      <div className="grid bg-sunken max-sm:divide-y sm:grid-cols-2 sm:divide-x">
        <Side title="Approved">{marked("removed", approved)}</Side>
        <Side title="Actual">
          {actual === null ? (
            <span className="font-sans text-muted italic">Not there</span>
          ) : (
            marked("added", actual)
          )}
        </Side>
      </div>
    </div>
  );
}

function Side({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <figure aria-label={title} className="min-w-0 space-y-1 px-3 py-2">
      <figcaption className="text-xs font-medium text-muted">{title}</figcaption>
      <pre
        // So that the keyboard can scroll it.
        tabIndex={0}
        className="max-h-80 overflow-auto font-mono text-xs leading-relaxed wrap-anywhere whitespace-pre-wrap [tab-size:4]"
      >
        {children}
      </pre>
    </figure>
  );
}
