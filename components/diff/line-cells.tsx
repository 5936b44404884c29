import clsx from "clsx";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { Token } from "@/lib/view/gate/emphasis";
import { formatCount } from "@/lib/view/format";
import type { DiffLine } from "@/lib/view/gate/patch";

const LOOKS = {
  context: { fill: "", sign: " ", word: "" },
  added: { fill: "bg-ok-soft/70", sign: "+", word: "bg-ok/15 text-ink!" },
  removed: { fill: "bg-danger-soft/70", sign: "−", word: "bg-danger/15 text-ink!" },
};

interface LineCellsProps {
  line: DiffLine | null;
  /** Which of the line's numbers to show. */
  sides: ("old" | "new")[];
  tokens?: Token[];
  /** The worker whose lines begin here, in a file that several changed. */
  credit?: string;
  comment?: { label: string; open(): void };
  tabStop: boolean;
}

/** A line's gutter and its text. Without a line, the blank side of a split row. */
export function LineCells({
  line,
  sides,
  tokens = [],
  credit,
  comment,
  tabStop,
}: LineCellsProps): ReactNode {
  if (!line) return <div className="bg-sunken/60" />;
  const { fill, sign, word } = LOOKS[line.kind];
  const numbers = sides.map((side) => (
    <span key={side} className="w-8 pr-1.5 text-right sm:w-11 sm:pr-2">
      {line[side]}
    </span>
  ));
  const gutter = "flex shrink-0 text-faint select-none";
  return (
    <div data-line={line.kind} className={clsx("group/line flex min-w-0", fill)}>
      {comment ? (
        <button
          type="button"
          data-gutter
          aria-label={comment.label}
          tabIndex={tabStop ? 0 : -1}
          onClick={comment.open}
          className={clsx(gutter, "group/gutter relative items-start -outline-offset-2")}
        >
          {numbers}
          <Plus
            aria-hidden
            className="absolute top-px -right-4 hidden size-4.5 rounded bg-primary p-0.5 text-white group-hover/line:block group-focus-visible/gutter:block"
          />
        </button>
      ) : (
        <span className={gutter}>{numbers}</span>
      )}
      <span className="w-5 shrink-0 text-center text-faint select-none">{sign}</span>
      <span className="min-w-0 flex-1 pr-3 wrap-anywhere whitespace-pre-wrap">
        {tokens.map(({ text, className, changed }, index) => (
          <span key={index} className={clsx(className, changed && word) || undefined}>
            {text}
          </span>
        ))}
        {line.clipped && <Aside>{formatCount(line.clipped)} more characters</Aside>}
        {line.noNewline && <Aside>no newline at the end</Aside>}
        {line.ending && <Aside>{line.ending}</Aside>}
      </span>
      {credit && (
        <span className="max-w-1/4 shrink-0 truncate pr-3 font-sans text-muted select-none">
          by {credit}
        </span>
      )}
    </div>
  );
}

function Aside({ children }: { children: ReactNode }): ReactNode {
  return <span className="ml-3 font-sans text-faint italic select-none">{children}</span>;
}
