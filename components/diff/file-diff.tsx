"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, MarkBadge } from "@/components/ui/badge";
import { endingsNote, modeNote, whyNoLines, type ChangedFile } from "@/lib/view/gate/files";
import type { Mark } from "@/lib/view/states";
import { DiffStat } from "./diff-stat";
import { FileLines, FileNote, type FileLinesProps } from "./file-lines";

const STATUS_WORDS = { A: "New", D: "Deleted", R: "Renamed", M: null };

const FLAGS: Record<NonNullable<ChangedFile["flag"]>, Mark> = {
  outside: { label: "Not its file", tone: "danger", glyph: "alert" },
  granted: { label: "Granted", tone: "accent", glyph: "person" },
  claimed: { label: "Claimed", tone: "accent", glyph: "flag" },
  revised: { label: "Changed since last look", tone: "info", glyph: "flag" },
};

interface FileDiffProps extends FileLinesProps {
  id?: string;
  open: boolean;
  onToggle(): void;
  /** Controls at the end of the header. */
  aside?: ReactNode;
  headerClassName?: string;
}

export function FileDiff({
  id,
  open,
  onToggle,
  aside,
  headerClassName,
  ...lines
}: FileDiffProps): ReactNode {
  const { file } = lines;
  const noLines = whyNoLines(file);
  const note = [noLines, modeNote(file), endingsNote(file)].filter(Boolean).join(" ");
  const status = STATUS_WORDS[file.status];
  return (
    <div
      id={id}
      role="group"
      aria-label={file.label}
      data-file
      className="overflow-clip rounded-lg border bg-surface"
    >
      <div
        className={clsx(
          "flex items-center gap-3 bg-surface pr-3",
          open && "border-b",
          headerClassName,
        )}
      >
        <button
          type="button"
          aria-expanded={open}
          onClick={onToggle}
          className="group flex min-h-9 min-w-0 flex-1 items-center gap-2 rounded-lg py-1.5 pl-2.5 text-left -outline-offset-2"
        >
          <ChevronRight
            size={14}
            aria-hidden
            className="shrink-0 text-faint transition group-hover:text-ink group-aria-expanded:rotate-90"
          />
          <span className="flex min-w-0 flex-wrap items-center gap-x-2.5 gap-y-1">
            <span className="font-mono text-xs font-medium wrap-anywhere">
              {file.status === "R" && (
                <span className="font-normal text-faint">{file.oldPath} → </span>
              )}
              {file.label}
            </span>
            <DiffStat {...file} />
            {status && <Badge>{status}</Badge>}
            {file.flag && <MarkBadge mark={FLAGS[file.flag]} />}
          </span>
        </button>
        {aside}
      </div>
      {open && noLines && lines.annotations?.above([])}
      {open && note && <FileNote>{note}</FileNote>}
      {open && !noLines && <FileLines key={file.version} {...lines} />}
    </div>
  );
}
