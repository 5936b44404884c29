import clsx from "clsx";
import type { ReactNode } from "react";
import { formatDuration } from "@/lib/view/format";
import { clockMeter, elapsed, type MeterView } from "@/lib/view/meter";
import { TONE_TEXT } from "../ui/tone";
import { useNow } from "../ui/use-now";

/** A live worker's clock, and along its card's lower edge, the ceiling that it is nearest to. */
export function NodeGauge({ meters }: { meters: MeterView[] }): ReactNode {
  const now = useNow();
  const clock = meters.find((view) => view.clock)?.clock;
  if (now === null || !clock) return null;
  const { label, value, limit, fraction, tone } = meters
    .map((view) => (view.clock ? clockMeter(view.label, view.clock, now) : view))
    .reduce((a, b) => ((b.fraction ?? 0) > (a.fraction ?? 0) ? b : a));
  return (
    <>
      <span data-clock className="ml-auto shrink-0 text-2xs text-info tabular-nums">
        {formatDuration(elapsed(clock, now))}
      </span>
      <span
        data-gauge
        title={`${label}: ${value} ${limit}`}
        className={clsx(
          "absolute inset-x-2.5 bottom-1 h-0.5 overflow-hidden rounded-full bg-line",
          TONE_TEXT[tone === "accent" ? "info" : tone],
        )}
      >
        <span
          className="block h-full rounded-full bg-current"
          style={{ width: `${Math.min(1, fraction ?? 0) * 100}%` }}
        />
      </span>
    </>
  );
}
