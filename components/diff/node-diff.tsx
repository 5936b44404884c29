"use client";

import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/empty";
import { useJson } from "@/components/ui/use-json";
import type { ChangedFile } from "@/lib/view/gate/files";
import { nodeFilesUrl } from "@/lib/view/gate/urls";
import { FileDiff } from "./file-diff";
import { FileList } from "./file-list";

/** A node's latest work, as of when it is mounted: give it a `key` that changes with the work. */
export function NodeDiff({ run, node }: { run: string; node: string }): ReactNode {
  const { value: files, error, retry } = useJson<ChangedFile[]>(nodeFilesUrl(run, node));
  if (error) {
    return (
      <Empty title={error}>
        <Button size="sm" onClick={retry}>
          Try again
        </Button>
      </Empty>
    );
  }
  if (!files) return <p className="text-faint">Loading the diff…</p>;
  if (files.length === 0) return <Empty title="No file changed" />;
  return <FileList files={files} draw={(file) => <FoldingFile run={run} file={file} />} />;
}

interface FoldingFileProps {
  run: string;
  file: ChangedFile;
  folded?: boolean;
}

export function FoldingFile({ run, file, folded }: FoldingFileProps): ReactNode {
  const [open, setOpen] = useState(!folded);
  return <FileDiff run={run} file={file} open={open} onToggle={() => setOpen(!open)} />;
}
