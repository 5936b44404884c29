"use client";

import { useMemo, type ReactNode } from "react";
import { parsePatch } from "@/lib/view/gate/patch";
import { FileNote } from "../diff/file-lines";
import { HunkRows } from "../diff/hunk-rows";

interface DifferenceProps {
  /** `null` when the two texts are too far apart to compare. */
  patch: string | null;
  /** What to say when they do not differ. */
  same: string;
}

/** The difference between two revisions of a plan. */
export function Difference({ patch, same }: DifferenceProps): ReactNode {
  const { hunks, truncated } = useMemo(() => parsePatch(patch ?? ""), [patch]);
  if (patch === null) return <FileNote>The two revisions are too far apart to compare.</FileNote>;
  if (hunks.length === 0) return <FileNote>{same}</FileNote>;
  return (
    <div role="group" aria-label="Difference" className="divide-y divide-dashed">
      {hunks.map((hunk) => (
        <div key={hunk.header} className="py-1.5 font-mono text-xs leading-5 [tab-size:4]">
          {/* JSON is YAML too. */}
          <HunkRows hunk={hunk} path="plan.yaml" split={false} first={false} />
        </div>
      ))}
      {truncated && <FileNote>The difference is cut off here.</FileNote>}
    </div>
  );
}
