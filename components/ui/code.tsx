import clsx from "clsx";
import type { ReactNode } from "react";
import { highlight } from "./highlight";

interface CodeProps {
  children: string;
  /** A name, an extension or a file's path. */
  language?: string;
  wrap?: boolean;
  className?: string;
}

export function Code({ children, language, wrap, className }: CodeProps): ReactNode {
  return (
    <pre
      // So that the keyboard can scroll it.
      tabIndex={0}
      className={clsx(
        "overflow-auto rounded-lg bg-sunken px-3 py-2.5 font-mono text-xs leading-relaxed text-ink [tab-size:4]",
        wrap && "wrap-anywhere whitespace-pre-wrap",
        className,
      )}
    >
      <code>{highlight(children.trimEnd(), language)}</code>
    </pre>
  );
}
