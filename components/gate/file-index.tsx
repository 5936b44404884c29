"use client";

import clsx from "clsx";
import { useState, type ReactNode } from "react";
import { DiffStat } from "@/components/diff/diff-stat";
import { Card } from "@/components/ui/card";
import { GlyphIcon } from "@/components/ui/glyph";
import { useMarks } from "@/components/ui/use-stored";
import { fileAnchor, FIRST_DRAWN, viewedKey, type ChangedFile } from "@/lib/view/gate/files";
import type { ChangeGroup } from "@/lib/view/gate/gate";
import { useReview } from "./review-context";

/** Stays beside the diff, to say how far the review has come and to jump to any file. */
export function FileIndex({ groups }: { groups: ChangeGroup[] }): ReactNode {
  const [filter, setFilter] = useState("");
  const wanted = filter.trim().toLowerCase();
  if (groups.flatMap(({ files }) => files).length < 2) return null;
  const matching = groups
    .map(({ files, ...group }) => ({
      ...group,
      files: files
        .slice(0, FIRST_DRAWN)
        .filter(({ label }) => label.toLowerCase().includes(wanted)),
    }))
    .filter(({ files }) => files.length > 0);

  return (
    <nav aria-label="Files" className="sticky top-20 max-lg:hidden">
      <Card className="flex max-h-[calc(100dvh-6rem)] flex-col">
        <input
          type="search"
          aria-label="Find a file"
          placeholder="Find a file"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
          className="field m-2 shrink-0"
        />
        <div className="space-y-2 overflow-y-auto px-2 pb-2">
          {matching.map(({ worker, title, files }) => (
            <div key={worker?.id ?? title}>
              <p className="truncate px-2 py-0.5 text-xs font-semibold">{worker?.title ?? title}</p>
              {files.map((file) => (
                <FileLink key={file.label} owner={worker?.id ?? null} file={file} />
              ))}
            </div>
          ))}
          {matching.length === 0 && <p className="px-2 text-faint">No file has that name.</p>}
        </div>
        <p className="border-t px-4 py-2 text-xs leading-5 text-faint">
          <Key>j</Key> <Key>k</Key> next and previous, <Key>v</Key> viewed
        </p>
      </Card>
    </nav>
  );
}

function FileLink({ owner, file }: { owner: string | null; file: ChangedFile }): ReactNode {
  const [viewed] = useMarks(`viewed:${useReview().run}`, [viewedKey(file)]);
  const nameAt = file.label.lastIndexOf("/") + 1;
  const outside = file.flag === "outside";
  return (
    <a
      href={`#${fileAnchor(owner, file.label)}`}
      title={file.label}
      className="flex h-6 items-center gap-1.5 rounded-md px-2 text-xs -outline-offset-2 hover:bg-sunken"
    >
      <GlyphIcon
        glyph={outside ? "alert" : viewed ? "check" : "waiting"}
        className={clsx("size-3", outside ? "text-danger" : viewed ? "text-ok" : "text-faint")}
      />
      <span className="min-w-0 flex-1 truncate text-faint">
        <span className={clsx("mr-1.5", !viewed && "text-ink")}>{file.label.slice(nameAt)}</span>
        {file.label.slice(0, nameAt).replace(/\/$/, "")}
      </span>
      <DiffStat {...file} />
    </a>
  );
}

function Key({ children }: { children: string }): ReactNode {
  return <kbd className="rounded border bg-sunken px-1 font-mono text-2xs">{children}</kbd>;
}
