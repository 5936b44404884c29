import { askedPeriods } from "../../run/conversation";
import type { Entry } from "../../run/events";
import type { Attempt, NodeRun } from "../../run/node-run";
import { locate, type Run } from "../../run/run";
import { formatDuration, plural } from "../format";
import { titleOf, waveTitle } from "../node-names";
import { NODE_MARKS, type Mark } from "../states";
import { historyOf, type HistoryItem } from "./history";
import { allows } from "./offers";
import {
  coveredMs,
  isInterruption,
  periodsOf,
  summedMs,
  type Interval,
  type Period,
} from "./periods";
import { timeAxis } from "./time-axis";
import { attemptUrl } from "./urls";

export interface Bar {
  /** As shares of the axis. */
  left: number;
  width: number;
  mark: Mark;
  duration: string;
  description: string;
  href?: string;
  selected?: boolean;
}

export interface Lane {
  title: string;
  /** Set on the first lane of each wave. */
  heading?: string;
  total: string;
  bars: Bar[];
}

export interface Timeline {
  run: string;
  /** The revision to send with Stop, while there is work to stop. */
  stoppable: { revision: number } | null;
  figures: { label: string; value: string; hint: string }[];
  workers: Lane[];
  checks: Lane;
  waits: Lane;
  history: HistoryItem[];
  selected: {
    node: string;
    attempt: number;
    mark: Mark;
    attempts: { number: number; href: string }[];
  } | null;
}

const END_MARKS = {
  finished: NODE_MARKS.done,
  stopped: NODE_MARKS.interrupted,
  "over-budget": NODE_MARKS["over-budget"],
  failed: NODE_MARKS.failed,
};

const ASKED: Mark = { label: "Question", tone: "accent", glyph: "person" };

/** `gaps` lie inside `whole`, in order. */
function without(whole: Interval, gaps: Interval[]): Interval[] {
  const starts = [whole.start, ...gaps.map(({ end }) => end)];
  return starts.map((start, at) => ({ start, end: gaps[at]?.start ?? whole.end }));
}

function markOf({ outcome, endedAt }: Attempt): Mark {
  if (outcome) return END_MARKS[outcome.end.kind];
  return endedAt === null ? NODE_MARKS.running : NODE_MARKS.interrupted;
}

export function timelineOf(
  run: Run,
  entries: Entry[],
  now: number,
  asked: { node?: string; attempt?: number } = {},
): Timeline {
  const { checks, waits } = periodsOf(run.id, entries, now);
  const crashes = new Set(entries.filter(isInterruption).map(({ at }) => at));
  // An attempt that a crash cut short lasted as long as it is known to have worked.
  const intervalOf = ({ startedAt: start, endedAt, usage }: Attempt): Interval => ({
    start,
    end:
      endedAt !== null && crashes.has(endedAt)
        ? Math.min(endedAt, start + usage.ms)
        : (endedAt ?? now),
  });
  const questionsIn = (record: NodeRun, attempt: Attempt): Interval[] => {
    const last = intervalOf(attempt).end;
    return askedPeriods(record, attempt.number)
      .map(({ start, end }) => ({ start, end: Math.min(end ?? last, last) }))
      .filter(({ start, end }) => start < end);
  };
  const workOf = (record: NodeRun): Interval[] =>
    record.attempts.flatMap((attempt) =>
      without(intervalOf(attempt), questionsIn(record, attempt)),
    );
  const started = [...run.nodes]
    .filter(([, { attempts }]) => attempts.length > 0)
    .sort(([, a], [, b]) => (a.attempts[0]?.startedAt ?? 0) - (b.attempts[0]?.startedAt ?? 0));
  const attempts = started.flatMap(([, record]) => record.attempts.map(intervalOf));
  const questions = started.flatMap(([id, record]) =>
    record.attempts
      .flatMap((attempt) => questionsIn(record, attempt))
      .map((interval) => ({ ...interval, title: id, mark: ASKED })),
  );
  const allWaits = [...waits, ...questions].sort((a, b) => a.start - b.start);
  const end = [...attempts, ...checks, ...waits].reduce(
    (latest, period) => Math.max(latest, period.end),
    run.updatedAt,
  );
  const place = timeAxis({ start: run.createdAt, end }, waits);

  const bar = ({ start, end, title, mark }: Period): Bar => {
    const duration = formatDuration(end - start);
    return {
      left: place(start),
      width: place(end) - place(start),
      mark,
      duration,
      description: `${title}: ${mark.label}, ${duration}`,
    };
  };
  const lane = (title: string, periods: Period[]): Lane => ({
    title,
    total: periods.length > 0 ? formatDuration(coveredMs(periods)) : "",
    bars: periods.map(bar),
  });

  const selected = selectedIn(run, asked);
  const nodes = started.map(([id]) => locate(run, id)?.node);
  const workers = started.map(([id, record], index): Lane => {
    const node = nodes[index];
    return {
      title: node ? titleOf(node) : id,
      heading: headingOf(node?.wave ?? null, nodes[index - 1]?.wave ?? null),
      total: formatDuration(summedMs(workOf(record))),
      bars: record.attempts.map((attempt) => ({
        ...bar({
          ...intervalOf(attempt),
          title: `${id}, attempt ${attempt.number}`,
          mark: markOf(attempt),
        }),
        href: attemptUrl(run.id, id, attempt.number),
        selected: selected?.node === id && selected.attempt === attempt.number,
      })),
    };
  });

  return {
    run: run.id,
    stoppable: allows(run, "stop") && !run.stopRequested ? { revision: run.revision } : null,
    figures: figuresOf(
      started.flatMap(([, record]) => workOf(record)),
      attempts.length,
      checks,
      allWaits,
    ),
    workers,
    checks: lane("Checks", checks),
    waits: lane("Waiting for you", allWaits),
    history: historyOf(entries),
    selected,
  };
}

function headingOf(wave: number | null, before: number | null): string | undefined {
  if (wave === before) return undefined;
  return wave === null ? `After wave ${before}` : waveTitle(wave);
}

function figuresOf(
  work: Interval[],
  attempts: number,
  checks: Interval[],
  waits: Interval[],
): Timeline["figures"] {
  const together = coveredMs(work);
  const oneByOne = summedMs(work);
  return [
    {
      label: "Time saved",
      value: formatDuration(oneByOne - together),
      hint: `One by one: ${formatDuration(oneByOne)}`,
    },
    { label: "Workers", value: formatDuration(together), hint: plural(attempts, "attempt") },
    {
      label: "Checks and landing",
      value: formatDuration(summedMs(checks)),
      hint: plural(checks.length, "round"),
    },
    {
      label: "Waiting for you",
      value: formatDuration(coveredMs(waits)),
      hint: plural(waits.length, "stop"),
    },
  ];
}

function selectedIn(
  run: Run,
  { node, attempt }: { node?: string; attempt?: number },
): Timeline["selected"] {
  const attempts = (node !== undefined && run.nodes.get(node)?.attempts) || [];
  const shown = attempts.find(({ number }) => number === attempt) ?? attempts.at(-1);
  if (node === undefined || !shown) return null;
  return {
    node,
    attempt: shown.number,
    mark: markOf(shown),
    attempts: attempts.map(({ number }) => ({ number, href: attemptUrl(run.id, node, number) })),
  };
}
