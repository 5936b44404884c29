"use client";

import { ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useHydrated } from "./use-hydrated";

interface DisclosureProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  children: ReactNode;
}

/** A row that unfolds. Its body is drawn only when open, since a plan may have hundreds. */
export function Disclosure({ summary, defaultOpen = false, children }: DisclosureProps): ReactNode {
  const [open, setOpen] = useState(defaultOpen);
  const hydrated = useHydrated();
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        disabled={!hydrated}
        onClick={() => setOpen(!open)}
        className="group flex w-full items-center gap-2 rounded-xl px-3 py-2.5 text-left -outline-offset-2"
      >
        <ChevronRight
          size={14}
          aria-hidden
          className="shrink-0 text-faint transition group-hover:text-ink group-aria-expanded:rotate-90"
        />
        {summary}
      </button>
      {open && <div className="space-y-3 px-4 pb-4">{children}</div>}
    </div>
  );
}
