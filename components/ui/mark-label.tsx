import clsx from "clsx";
import type { ReactNode } from "react";
import type { Mark } from "@/lib/view/states";
import { GlyphIcon } from "./glyph";
import { TONE_TEXT } from "./tone";

/** A status without a badge's background. */
export function MarkLabel({
  mark,
  size = "small",
}: {
  mark: Mark;
  size?: "small" | "text";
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
      {mark.label}
    </span>
  );
}
