import clsx from "clsx";
import type { ReactNode } from "react";
import type { Tone } from "@/lib/view/states";
import { TONE_TEXT } from "./tone";

export interface MeterProps {
  label: string;
  /** What was spent, already formatted. */
  value: string;
  /** The ceiling, in words: "of $5.00". */
  limit: string;
  /** `null` when the spend is unknown or there is no ceiling: the track is then dashed. */
  fraction: number | null;
  tone?: Tone;
}

export function Meter({ label, value, limit, fraction, tone = "accent" }: MeterProps): ReactNode {
  return (
    <div role="group" aria-label={label} className="min-w-0">
      <p className="truncate text-xs text-faint">{label}</p>
      <p className="truncate tabular-nums">
        <span className="font-semibold">{value}</span>{" "}
        <span className="text-xs text-faint">{limit}</span>
      </p>
      {fraction === null ? (
        <div className="mt-2 h-0.75 border-t border-dashed border-line-strong" />
      ) : (
        <div className={clsx("mt-1.5 h-1 overflow-hidden rounded-full bg-line", TONE_TEXT[tone])}>
          <div
            className="h-full rounded-full bg-current transition-[width]"
            style={{ width: `${Math.min(1, fraction) * 100}%` }}
          />
        </div>
      )}
    </div>
  );
}
