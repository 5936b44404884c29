import clsx from "clsx";
import { Fragment, useMemo, type ReactNode } from "react";
import { sideBySide, type DiffLine, type Hunk } from "@/lib/view/gate/patch";
import { LineCells } from "./line-cells";
import { colourHunk } from "./tokens";

/** How a page lets people write beside the lines of a file. */
export interface Annotations {
  opener(line: DiffLine): { label: string; open(): void } | undefined;
  /** What belongs to none of the lines that are drawn. */
  above(drawn: DiffLine[]): ReactNode;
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
  const changed = hunk.lines.filter(({ kind }) => kind !== "context");
  const credited = new Set(changed.filter(({ author }, at) => author !== changed[at - 1]?.author));
  return rows.map((row, index) => (
    <Fragment key={index}>
      <div className={clsx(split && "grid grid-cols-2 divide-x")}>
        {row.map((line, column) => (
          <LineCells
            key={column}
            line={line}
            sides={split ? [column === 0 ? "old" : "new"] : ["old", "new"]}
            tokens={line ? tokens.get(line) : undefined}
            credit={line && credited.has(line) ? line.author : undefined}
            comment={line ? annotations?.opener(line) : undefined}
            tabStop={first && index === 0}
          />
        ))}
      </div>
      {[...new Set(row)].map((line, column) => (
        <Fragment key={column}>{line && annotations?.below(line)}</Fragment>
      ))}
    </Fragment>
  ));
}
