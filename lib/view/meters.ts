import { dispatches } from "../run/ceilings";
import { spentBy } from "../run/node-run";
import { currentWave, totalSpend, type Run } from "../run/run";
import { formatCount, formatDuration, formatUsd } from "./format";
import type { Tone } from "./states";

export interface MeterView {
  label: string;
  value: string;
  limit: string;
  fraction: number | null;
  tone: Tone;
}

type Format = (value: number | null) => string;

const NEARLY_SPENT = 0.8;

function meter(label: string, used: number | null, cap: number | null, format: Format): MeterView {
  const fraction = used === null || cap === null ? null : cap === 0 ? 1 : used / cap;
  const tone = (fraction ?? 0) > 1 ? "danger" : (fraction ?? 0) >= NEARLY_SPENT ? "warn" : "accent";
  return {
    label,
    value: format(used),
    limit: cap === null ? "no ceiling" : `of ${format(cap)}`,
    fraction,
    tone,
  };
}

function highest(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? Math.max(...known) : null;
}

/** Ceilings that hold for each worker are measured against the worker that is nearest to them. */
export function metersOf(run: Run): MeterView[] {
  const { budget } = run.proposal;
  const started = [...run.nodes.values()].filter(({ attempts }) => attempts.length > 0);
  const spent = started.map(spentBy);
  const total = totalSpend(run);
  const live = started.filter(({ state }) => state === "running").length;
  const atLeast = (key: "usd" | "tokens", view: MeterView): MeterView =>
    total[key] !== null && spent.some((usage) => usage[key] === null)
      ? { ...view, value: `≥ ${view.value}` }
      : view;
  // Using every worker and every wave is the plan, not a warning.
  const calm = (view: MeterView): MeterView => ({ ...view, tone: "accent" });

  return [
    calm(meter("Wave", currentWave(run), budget.maxWaves, formatCount)),
    calm(meter("Workers now", live, budget.maxWorkers, formatCount)),
    atLeast("usd", meter("Cost", total.usd, budget.maxUsd, formatUsd)),
    atLeast("tokens", meter("Tokens", total.tokens, budget.maxTokens, formatCount)),
    meter(
      "Most calls by a worker",
      highest(spent.map(({ calls }) => calls)),
      budget.maxCalls,
      formatCount,
    ),
    // A running attempt's time is recorded only when it reports or ends.
    meter(
      "Longest worker",
      highest(spent.map(({ ms }) => ms || null)),
      budget.maxMinutes * 60_000,
      formatDuration,
    ),
    ...(budget.maxDispatches === null
      ? []
      : [meter("Dispatches", dispatches(run), budget.maxDispatches, formatCount)]),
  ];
}
