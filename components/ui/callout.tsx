import clsx from "clsx";
import type { ReactNode } from "react";
import type { Glyph, Tone } from "@/lib/view/states";
import { GlyphIcon } from "./glyph";
import { TONE_BORDER, TONE_SOFT, TONE_TEXT } from "./tone";

interface CalloutProps {
  tone: Tone;
  glyph: Glyph;
  title: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone, glyph, title, actions, children }: CalloutProps): ReactNode {
  return (
    <div
      className={clsx(
        "flex flex-wrap items-center gap-x-6 gap-y-3 rounded-xl border px-4 py-3",
        TONE_SOFT[tone],
        TONE_BORDER[tone],
      )}
    >
      <div className="flex min-w-0 flex-1 basis-72 gap-3">
        <GlyphIcon glyph={glyph} className={clsx("mt-0.5 size-4", TONE_TEXT[tone])} />
        <div className="min-w-0 wrap-anywhere">
          <p className="font-semibold">{title}</p>
          {children && <div className="text-muted">{children}</div>}
        </div>
      </div>
      {actions && (
        <div className="flex flex-wrap items-center gap-2 max-sm:w-full max-sm:*:grow">
          {actions}
        </div>
      )}
    </div>
  );
}
