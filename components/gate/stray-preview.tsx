"use client";

import type { ReactNode } from "react";
import { FileLines, FileNote } from "@/components/diff/file-lines";
import { whyNoLines, type ChangedFile } from "@/lib/view/gate/files";
import { useReview } from "./review-context";

export function StrayPreview({ file }: { file: ChangedFile }): ReactNode {
  const { run } = useReview();
  const noLines = whyNoLines(file);
  return (
    <div tabIndex={0} className="max-h-72 overflow-y-auto border-t -outline-offset-2">
      {noLines ? (
        <FileNote>{noLines}</FileNote>
      ) : (
        <FileLines key={file.version} run={run} file={file} />
      )}
    </div>
  );
}
