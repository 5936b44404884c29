import clsx from "clsx";
import type { ReactNode } from "react";
import type { Mark } from "@/lib/view/states";
import { GlyphIcon } from "./glyph";
import { TONE_TEXT } from "./tone";

/** A status without a badge's background. */
export function MarkLabel({
  mark,
  size = "small",
  terse,
}: {
  mark: Mark;
  size?: "small" | "text";
  /** Leaves the word to screen readers, where there is room only for the shape. */
  terse?: boolean;
}): ReactNode {
  return (
    <span
      className={clsx(
        "flex shrink-0 items-center gap-1 font-medium",
        size === "small" && "text-2xs",
        TONE_TEXT[mark.tone],
      )}
    >
      <GlyphIcon glyph={mark.glyph} className="size-3" />
      {terse ? <span className="sr-only">{mark.label}</span> : mark.label}
    </span>
  );
}
