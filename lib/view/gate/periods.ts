import { failedRequired, type CommandResult } from "../../plan/work";
import type { Entry } from "../../run/events";
import { fold } from "../../run/fold";
import type { Run } from "../../run/run";
import { schedule, type RunState } from "../../run/scheduler";
import { NODE_MARKS, RUN_MARKS, type Mark } from "../states";
import { stageName } from "./history";

export interface Interval {
  start: number;
  end: number;
}

export interface Period extends Interval {
  title: string;
  mark: Mark;
}

const FINAL: RunState[] = ["landed", "rejected"];

function verdictOn(results: CommandResult[]): Mark {
  return failedRequired(results).length > 0
    ? NODE_MARKS.failed
    : { ...NODE_MARKS.done, label: "Passed" };
}

/** When a run was being checked and when it waited for a person, found by replaying its log. */
export function periodsOf(
  id: string,
  entries: Entry[],
  now: number,
): { checks: Period[]; waits: Period[] } {
  const checks: Period[] = [];
  const waits: Period[] = [];
  let run: Run | undefined;

  entries.forEach((entry, index) => {
    const before = entries[index - 1]?.at ?? entry.at;
    const next = entries[index + 1];
    const { event, at } = entry;
    run = fold(id, [entry], run);

    const check = (title: string, mark: Mark): number =>
      checks.push({ start: before, end: at, title, mark });
    if (event.type === "baseline.checked") check("Baseline", verdictOn(event.results));
    if (event.type === "wave.blamed" && event.blame.runs > 0)
      check("Finding the culprit", { label: "Blame", tone: "warn", glyph: "unknown" });
    if (event.type === "wave.checked" && event.results.length > 0)
      check(stageName(run.proposal, event.stage), verdictOn(event.results));
    if (event.type === "additions.checked" && event.results.length > 0)
      check("Edits and updates", verdictOn(event.results));
    if (event.type === "landing.refused")
      check("Landing", { ...NODE_MARKS.failed, label: "Refused" });
    if (event.type === "run.landed") check("Landing", RUN_MARKS.landed);

    const due = schedule(run);
    const period = { start: at, end: next?.at ?? now };
    if (
      due.state === "running" &&
      !next &&
      ["baseline", "check", "check-additions", "blame"].includes(due.action.kind)
    ) {
      checks.push({ ...period, title: "Checks", mark: NODE_MARKS.running });
    }
    // A crash is recorded when somebody next looks, so the time before that was not work.
    const state = isInterruption(next) ? "interrupted" : due.state;
    if (state === "running" || run.landing || FINAL.includes(state)) return;
    const last = waits.at(-1);
    if (last?.end === at && last.mark === RUN_MARKS[state]) last.end = period.end;
    else waits.push({ ...period, title: "Waiting", mark: RUN_MARKS[state] });
  });
  return { checks, waits };
}

export function isInterruption(entry?: Entry): boolean {
  return entry?.event.type === "run.halted" && entry.event.state === "interrupted";
}

/** The time during which at least one of the intervals was going on. */
export function coveredMs(intervals: Interval[]): number {
  let covered = 0;
  let reached = -Infinity;
  for (const { start, end } of intervals.toSorted((a, b) => a.start - b.start)) {
    covered += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return covered;
}

export function summedMs(intervals: Interval[]): number {
  return intervals.reduce((sum, { start, end }) => sum + end - start, 0);
}
