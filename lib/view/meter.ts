import { formatDuration } from "./format";
import type { Tone } from "./states";

/** A time that is still running. It read zero at `since`, in milliseconds since 1970. */
export interface Clock {
  since: number;
  capMs: number;
}

export interface MeterView {
  label: string;
  /** What was spent, already formatted. */
  value: string;
  /** The ceiling, in words: "of $5.00". */
  limit: string;
  /** `null` when the spend is unknown or there is no ceiling. */
  fraction: number | null;
  tone: Tone;
  clock?: Clock;
}

type Format = (value: number | null) => string;

const NEARLY_SPENT = 0.8;

export function meter(
  label: string,
  used: number | null,
  cap: number | null,
  format: Format,
): MeterView {
  const fraction = used === null || cap === null ? null : cap === 0 ? 1 : used / cap;
  const tone = (fraction ?? 0) > 1 ? "danger" : (fraction ?? 0) >= NEARLY_SPENT ? "warn" : "accent";
  return {
    label,
    value: format(used),
    limit: cap === null ? "(no ceiling)" : `of ${format(cap)}`,
    fraction,
    tone,
  };
}

export function elapsed({ since }: Clock, now: number): number {
  return Math.max(0, Math.floor((now - since) / 1000) * 1000);
}

/** Approximate: the clock includes the attempt's set-up, which the ceiling does not count. */
export function clockMeter(label: string, clock: Clock, now: number): MeterView {
  const ms = Math.min(elapsed(clock, now), clock.capMs);
  const view = meter(label, ms, clock.capMs, formatDuration);
  return { ...view, value: `~${view.value}`, clock };
}
