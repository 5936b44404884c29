"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { clockMeter, type Clock, type MeterView } from "@/lib/view/meter";
import { TONE_TEXT } from "./tone";
import { useNow } from "./use-now";

export function Meter(view: MeterView): ReactNode {
  return view.clock ? <TickingMeter {...view} clock={view.clock} /> : <Reading {...view} />;
}

function TickingMeter(view: MeterView & { clock: Clock }): ReactNode {
  const now = useNow();
  return <Reading {...(now === null ? view : clockMeter(view.label, view.clock, now))} />;
}

function Reading({ label, value, limit, fraction, tone }: MeterView): ReactNode {
  return (
    <div role="group" aria-label={label} className="min-w-0">
      <p className="truncate text-xs text-faint">{label}</p>
      <p className="truncate tabular-nums">
        <span className="font-semibold">{value}</span>{" "}
        <span className="text-xs text-faint">{limit}</span>
      </p>
      {fraction === null ? (
        <div className="mt-2 h-0.5 border-t border-dashed border-line-strong" />
      ) : (
        <div className={clsx("mt-1.5 h-1 overflow-hidden rounded-full bg-line", TONE_TEXT[tone])}>
          <div
            className="h-full rounded-full bg-current"
            style={{ width: `${Math.min(1, fraction) * 100}%` }}
          />
        </div>
      )}
    </div>
  );
}
