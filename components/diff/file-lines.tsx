"use client";

import { UnfoldVertical } from "lucide-react";
import { useState, type KeyboardEvent, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useJson } from "@/components/ui/use-json";
import { formatCount } from "@/lib/view/format";
import { isLarge, type ChangedFile } from "@/lib/view/gate/files";
import type { FilePatch } from "@/lib/view/gate/patch";
import { patchUrl, wholePatchUrl } from "@/lib/view/gate/urls";
import { HunkRows, type Annotations } from "./hunk-rows";
import { useNear } from "./use-near";

const CONTEXT = 3;
const MORE_CONTEXT = 30;
const LINE_REM = 1.25;

export interface FileLinesProps {
  run: string;
  file: ChangedFile;
  split?: boolean;
  annotations?: Annotations;
}

/** Fetches a file's diff once it is near the screen, or, if it is large, once it is asked for. */
export function FileLines({ run, file, split = false, annotations }: FileLinesProps): ReactNode {
  const [place, near] = useNear<HTMLDivElement>();
  const [asked, setAsked] = useState(false);
  const [context, setContext] = useState(CONTEXT);
  const held = isLarge(file) && !asked;
  const { value, error, retry } = useJson<FilePatch>(
    near && !held ? patchUrl(run, file, context) : null,
  );
  const changed = file.added + file.removed;
  const hasTwoSides = file.status === "M" || file.status === "R";

  return (
    <div ref={place}>
      {annotations?.above(value?.hunks.flatMap(({ lines }) => lines) ?? [])}
      {held ? (
        <FileNote>
          A large diff: {formatCount(changed)} lines.
          <Button size="sm" onClick={() => setAsked(true)}>
            Load diff
          </Button>
        </FileNote>
      ) : error ? (
        <FileNote>
          {error}
          <Button size="sm" onClick={retry}>
            Try again
          </Button>
        </FileNote>
      ) : !value ? (
        // About as tall as its lines will be, so that the page does not jump when they arrive.
        <div
          aria-busy
          style={{ height: `${(Math.min(changed, 500) + (hasTwoSides ? 7 : 0)) * LINE_REM}rem` }}
        />
      ) : (
        <div onKeyDown={moveBetweenLines} className="font-mono text-xs leading-5 [tab-size:4]">
          {value.hunks.map((hunk, index) => (
            <div key={hunk.header}>
              {hasTwoSides && (
                <button
                  type="button"
                  title="Show more of the file"
                  onClick={() => setContext(context + MORE_CONTEXT)}
                  className="flex w-full items-center gap-3 bg-sunken/70 px-3 py-0.5 text-left text-faint -outline-offset-2 hover:text-accent"
                >
                  <UnfoldVertical size={13} aria-hidden className="shrink-0" />
                  <span className="sr-only">Show more around</span>
                  <span className="truncate">{hunk.header}</span>
                </button>
              )}
              <HunkRows
                hunk={hunk}
                path={file.path}
                split={split && hasTwoSides}
                first={index === 0}
                annotations={annotations}
              />
            </div>
          ))}
        </div>
      )}
      {value?.truncated && (
        <FileNote>
          The diff is cut off here.
          <a href={wholePatchUrl(run, file)} target="_blank" rel="noreferrer" className="link">
            Open all of it
          </a>
        </FileNote>
      )}
    </div>
  );
}

export function FileNote({ children }: { children: ReactNode }): ReactNode {
  return <p className="flex flex-wrap items-center gap-3 px-4 py-3 text-faint">{children}</p>;
}

function moveBetweenLines(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const gutters = [...event.currentTarget.querySelectorAll<HTMLElement>("[data-gutter]")];
  const at = gutters.findIndex((gutter) => gutter === event.target);
  if (at === -1) return;
  event.preventDefault();
  gutters[at + step]?.focus();
}
