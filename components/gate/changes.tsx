"use client";

import { useSyncExternalStore, type ReactNode } from "react";
import { DiffStat } from "@/components/diff/diff-stat";
import { Section } from "@/components/ui/section";
import { useMarks, useStored } from "@/components/ui/use-stored";
import { totalsOf, viewedKey } from "@/lib/view/gate/files";
import type { Gate } from "@/lib/view/gate/gate";
import { useComments } from "./comments-context";
import { useReview } from "./review-context";
import { SEGMENT, SegmentLink, SEGMENTS } from "./segments";
import { useFileKeys } from "./use-file-keys";
import { WorkerChanges } from "./worker-changes";

const WIDE = "(min-width: 48rem)";

function watchWidth(changed: () => void): () => void {
  const query = matchMedia(WIDE);
  query.addEventListener("change", changed);
  return () => query.removeEventListener("change", changed);
}

export function Changes({ groups, since }: Pick<Gate, "groups" | "since">): ReactNode {
  const [split, setSplit] = useStored<boolean>("split-diffs", false);
  const wide = useSyncExternalStore(
    watchWidth,
    () => matchMedia(WIDE).matches,
    () => true,
  );
  const files = groups.flatMap((group) => group.files);
  const totals = totalsOf(files);
  const takesComments = useComments().canWrite && files.length > 0;
  useFileKeys();
  const layout = (isSplit: boolean, label: string): ReactNode => (
    <button
      type="button"
      aria-pressed={split === isSplit}
      onClick={() => setSplit(isSplit)}
      className={SEGMENT}
    >
      {label}
    </button>
  );
  return (
    <Section
      title="Changes"
      hint={
        <>
          {totals.files}{" "}
          <span className="ml-1">
            <DiffStat {...totals} />
          </span>
          {takesComments && (
            <span className="ml-3 text-xs">Click a line&apos;s number to comment.</span>
          )}
        </>
      }
      aside={
        files.length > 0 && (
          <>
            <ViewedCount keys={files.map(viewedKey)} />
            <div role="group" aria-label="Diff layout" className={`${SEGMENTS} max-md:hidden`}>
              {layout(false, "Unified")}
              {layout(true, "Split")}
            </div>
          </>
        )
      }
    >
      {since && (
        <nav aria-label="Changes to show" className={`${SEGMENTS} mb-3`}>
          <SegmentLink href={since.allHref} aria-current={!since.shown}>
            All changes
          </SegmentLink>
          <SegmentLink href={since.href} aria-current={since.shown}>
            Since your last look{" "}
            <span className="ml-1.5 text-info tabular-nums">{since.files}</span>
          </SegmentLink>
        </nav>
      )}
      <div className="space-y-4">
        {groups.map((group) => (
          <WorkerChanges
            key={group.worker?.id ?? group.title}
            group={group}
            split={split && wide}
          />
        ))}
      </div>
    </Section>
  );
}

function ViewedCount({ keys }: { keys: string[] }): ReactNode {
  const [viewed] = useMarks(`viewed:${useReview().run}`, keys);
  return (
    <span className="mr-1 text-xs text-faint tabular-nums">
      {viewed} of {keys.length} viewed
    </span>
  );
}
