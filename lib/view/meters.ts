import { MINUTE_MS } from "../plan/budget";
import { dispatches } from "../run/ceilings";
import { isAsking, waitsOf } from "../run/conversation";
import { isQueued, isWorking, spentBy, workerAttempts, type NodeRun } from "../run/node-run";
import { currentWave, totalSpend, type Run } from "../run/run";
import { formatCount, formatDuration, formatUsd } from "./format";
import { clockMeter, meter, type Clock, type MeterView } from "./meter";

function highest(values: (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? Math.max(...known) : null;
}

/** The log hears of a live worker's time only when it reports, so the page counts by itself. */
function clockOf(record: NodeRun, capMs: number): Clock | null {
  const live = record.attempts.at(-1);
  if (!live || !isWorking(record) || isQueued(record) || isAsking(record)) return null;
  const earlierMs = spentBy(record).ms - live.usage.ms;
  return { since: live.startedAt + waitsOf(record, live.number).overMs - earlierMs, capMs };
}

/** The clock of a worker that waits for an answer stands at the time of its question. */
function standingMs(record: NodeRun): number {
  const { ms } = spentBy(record);
  const live = record.attempts.at(-1);
  if (!live || !isAsking(record)) return ms;
  const { overMs, since } = waitsOf(record, live.number);
  return since === null ? ms : ms - live.usage.ms + since - live.startedAt - overMs;
}

function longestTime(label: string, run: Run, records: NodeRun[], now?: number): MeterView {
  const capMs = run.proposal.budget.maxMinutes * MINUTE_MS;
  const recorded = highest(records.map((record) => standingMs(record) || null));
  const [clock] = records
    .flatMap((record) => clockOf(record, capMs) ?? [])
    .sort((a, b) => a.since - b.since);
  return clock && now !== undefined && now - clock.since >= (recorded ?? 0)
    ? clockMeter(label, clock, now)
    : meter(label, recorded, capMs, formatDuration);
}

/** The ceilings that hold for one worker. Without `now`, its time is what the log records. */
export function nodeMeters(run: Run, record: NodeRun, now?: number): MeterView[] {
  return [
    meter("Tool calls", spentBy(record).calls, run.proposal.budget.maxCalls, formatCount),
    longestTime("Time", run, [record], now),
  ];
}

/** Ceilings that hold for each worker are measured against the worker that is nearest to them. */
export function metersOf(run: Run, now?: number): MeterView[] {
  const { budget } = run.proposal;
  const started = [...run.nodes.values()].filter((record) => workerAttempts(record).length > 0);
  const spent = started.map(spentBy);
  const total = totalSpend(run);
  const atLeast = (key: "usd" | "tokens", view: MeterView): MeterView =>
    total[key] !== null && spent.some((usage) => usage[key] === null)
      ? { ...view, value: `≥ ${view.value}` }
      : view;
  const atWork = started.filter((record) => isWorking(record) && !isQueued(record));
  // Using every worker and every wave is the plan, not a warning.
  const calm = (view: MeterView): MeterView => ({ ...view, tone: "accent" });

  return [
    calm(meter("Wave", currentWave(run), budget.maxWaves, formatCount)),
    calm(meter("Workers now", atWork.length, budget.maxWorkers, formatCount)),
    atLeast("usd", meter("Cost", total.usd, budget.maxUsd, formatUsd)),
    atLeast("tokens", meter("Tokens", total.tokens, budget.maxTokens, formatCount)),
    meter(
      "Most calls by a worker",
      highest(spent.map(({ calls }) => calls)),
      budget.maxCalls,
      formatCount,
    ),
    longestTime("Longest worker", run, started, now),
    ...(budget.maxDispatches === null
      ? []
      : [meter("Dispatches", dispatches(run), budget.maxDispatches, formatCount)]),
  ];
}
