import type { ReactNode } from "react";

/** A wave above an open gate, and the name. */
export function Logo(): ReactNode {
  return (
    <span className="flex items-center gap-2 font-semibold tracking-tight">
      <svg viewBox="0 0 24 24" className="size-5.5" aria-hidden>
        <rect width="24" height="24" rx="6" className="fill-primary" />
        <path
          d="M5 10c2.3-4 4.7-4 7-1s4.7 3 7-1M5 16.5h4.5m5 0H19"
          className="fill-none stroke-white"
          strokeWidth="2"
          strokeLinecap="round"
        />
      </svg>
      Wavegate
    </span>
  );
}
