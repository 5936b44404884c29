"use client";

import { useState, type ReactNode } from "react";

const MAX_CHARACTERS = 700;
const MAX_LINES = 12;

/** Shows only the start of `children` while `text`, which they draw, is long. */
export function Clamp({
  text,
  short,
  children,
}: {
  text: string;
  short?: boolean;
  children: ReactNode;
}): ReactNode {
  const [open, setOpen] = useState(false);
  const share = short ? 0.6 : 1;
  const fits =
    text.length <= MAX_CHARACTERS * share && text.split("\n").length <= MAX_LINES * share;
  if (fits) return children;
  return (
    <div>
      <div
        className={
          open ? undefined : `${short ? "max-h-20" : "max-h-36"} overflow-clip mask-b-from-65%`
        }
      >
        {children}
      </div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="mt-1.5 rounded text-xs font-medium text-accent"
      >
        {open ? "Show less" : "Show all"}
      </button>
    </div>
  );
}
