import clsx from "clsx";
import { Fragment, useMemo, type ReactNode } from "react";
import { sideBySide, type DiffLine, type Hunk } from "@/lib/view/gate/patch";
import { LineCells } from "./line-cells";
import { colourHunk } from "./tokens";

/** How a page lets people write beside the lines of a file. */
export interface Annotations {
  label(line: DiffLine): string;
  open(line: DiffLine): void;
  below(line: DiffLine): ReactNode;
}

interface HunkRowsProps {
  hunk: Hunk;
  path: string;
  split: boolean;
  /** A file is one stop for the Tab key, on its first line. The arrow keys reach the others. */
  first: boolean;
  annotations?: Annotations;
}

export function HunkRows({ hunk, path, split, first, annotations }: HunkRowsProps): ReactNode {
  const tokens = useMemo(() => colourHunk(hunk, path), [hunk, path]);
  const rows = split ? sideBySide(hunk.lines) : hunk.lines.map((line) => [line]);
  return rows.map((row, index) => (
    <Fragment key={index}>
      <div className={clsx(split && "grid grid-cols-2 divide-x")}>
        {row.map((line, column) => (
          <LineCells
            key={column}
            line={line}
            sides={split ? [column === 0 ? "old" : "new"] : ["old", "new"]}
            tokens={line ? tokens.get(line) : undefined}
            comment={
              annotations && line
                ? {
                    label: annotations.label(line),
                    tabStop: first && index === 0,
                    open: () => annotations.open(line),
                  }
                : undefined
            }
          />
        ))}
      </div>
      {[...new Set(row)].map((line, column) => (
        <Fragment key={column}>{line && annotations?.below(line)}</Fragment>
      ))}
    </Fragment>
  ));
}
