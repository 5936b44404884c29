"use client";

import { Fragment, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { plural } from "@/lib/view/format";
import { FIRST_DRAWN, type ChangedFile } from "@/lib/view/gate/files";

export function FileList({
  files,
  draw,
}: {
  files: ChangedFile[];
  draw(file: ChangedFile): ReactNode;
}): ReactNode {
  const [limit, setLimit] = useState(FIRST_DRAWN);
  return (
    <div className="space-y-2">
      {files.slice(0, limit).map((file) => (
        <Fragment key={file.label}>{draw(file)}</Fragment>
      ))}
      {files.length > limit && (
        <Button onClick={() => setLimit(limit + FIRST_DRAWN)}>
          Show more ({plural(files.length - limit, "file")} left)
        </Button>
      )}
    </div>
  );
}
