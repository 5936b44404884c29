import { isDeepStrictEqual } from "node:util";
import { NO_USAGE, roundUsd, type Usage } from "../plan/budget";
import { clip } from "../process/lines";
import {
  failure,
  type Dispatch,
  type WorkerEnd,
  type WorkerEvent,
  type WorkerHooks,
} from "./dispatch";

/** In characters. Even with every one of them escaped, an event stays under 256 KB. */
const MAX_TEXT = 32_000;
/** More than an event keeps, so that a secret at the cut is masked before it is cut. */
export const MAX_LINE = 2 * MAX_TEXT;
const MAX_LABEL = 300;
const MAX_EDITS = 20;
/** How long the calls within the cap may go on once another was refused. */
const WIND_DOWN_MS = 10_000;
/** How long a worker has to exit once its spend passes a ceiling: that may be its last word. */
const LAST_WORD_MS = 500;
/** Node fires a longer timer at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

type TranscriptEvent = Exclude<WorkerEvent, { type: "usage" }>;
type Spend = Partial<Record<"calls" | "tokens" | "usd", number>>;

/** A meter only rises, and stays a number that the log can hold and add up. */
function advance(reading: number | null, reported: number | undefined): number | null {
  if (reported === undefined || !(reported >= (reading ?? 0))) return reading;
  return Math.min(reported, Number.MAX_SAFE_INTEGER);
}

/** Watches one worker: passes its events on, meters it, and says when it must end. */
export class Monitor {
  /** Why Wavegate ended the worker. The first reason stands. */
  verdict: WorkerEnd | undefined;

  private readonly ending = new AbortController();
  private readonly startedAt = Date.now();
  private deadline: NodeJS.Timeout | undefined;
  private pausedAt: number | undefined;
  private pausedMs = 0;
  private stall: NodeJS.Timeout | undefined;
  private windDown: NodeJS.Timeout | undefined;
  /** A report of spend is the verdict, and the worker has asked for nothing since. */
  private mayHaveFinished = false;
  private spent = NO_USAGE;
  private readonly runningCalls = new Set<string>();

  constructor(
    private readonly dispatch: Pick<Dispatch, "limits" | "stallMs" | "mask">,
    private readonly hooks: WorkerHooks,
  ) {
    this.setDeadline();
    hooks.signal.addEventListener("abort", this.stop);
  }

  /** Aborted when the worker's processes must end. */
  get signal(): AbortSignal {
    return this.ending.signal;
  }

  get usage(): Usage {
    return { ...this.spent, ms: (this.pausedAt ?? Date.now()) - this.startedAt - this.pausedMs };
  }

  /** A wait for a person counts neither as work nor as a stall. */
  pause(): void {
    this.pausedAt ??= Date.now();
    clearTimeout(this.deadline);
  }

  unpause(): void {
    if (this.pausedAt === undefined) return;
    this.pausedMs += Date.now() - this.pausedAt;
    this.pausedAt = undefined;
    this.setDeadline();
    this.signOfLife();
  }

  end(verdict: WorkerEnd): void {
    this.verdict ??= verdict;
    this.ending.abort();
  }

  /** How the attempt ends, given the worker's own end. Finished work is not paid for twice. */
  judge(own: WorkerEnd): WorkerEnd {
    return this.mayHaveFinished && own.kind === "finished" ? own : (this.verdict ?? own);
  }

  /** Lets running calls finish first, since a cap of N allows N. */
  endAfterRunningCalls(verdict: WorkerEnd): void {
    this.verdict ??= verdict;
    if (this.runningCalls.size === 0) this.ending.abort();
    else this.windDown ??= setTimeout(() => this.ending.abort(), WIND_DOWN_MS);
  }

  callStarted(id: string): void {
    this.runningCalls.add(id);
  }

  /** Without an id, every call has ended. */
  callEnded(id?: string): void {
    if (id === undefined) this.runningCalls.clear();
    else this.runningCalls.delete(id);
    this.signOfLife();
    if (this.verdict && this.runningCalls.size === 0) this.ending.abort();
  }

  /** `omitted` counts the characters that were already cut from a text event's end. */
  emit(event: TranscriptEvent, omitted = 0): void {
    this.hooks.onEvent(this.printable(event, omitted));
    if (this.mayHaveFinished && (event.type === "call" || event.type === "refused")) {
      this.mayHaveFinished = false;
      this.ending.abort();
    }
  }

  add(spend: Spend): void {
    const { calls, tokens, usd } = spend;
    this.setTotals({
      ...(calls !== undefined && { calls: (this.spent.calls ?? 0) + calls }),
      ...(tokens !== undefined && { tokens: (this.spent.tokens ?? 0) + tokens }),
      ...(usd !== undefined && { usd: (this.spent.usd ?? 0) + usd }),
    });
  }

  /** Spend that arrives after the verdict still counts, because it was paid. None is refunded. */
  setTotals({ calls, tokens, usd }: Spend): void {
    const spent = {
      calls: advance(this.spent.calls, calls),
      tokens: advance(this.spent.tokens, tokens),
      usd: advance(this.spent.usd, usd && roundUsd(usd)),
      ms: 0,
    };
    if (isDeepStrictEqual(spent, this.spent)) return;
    const before = this.spent;
    this.spent = spent;
    this.hooks.onEvent({ type: "usage", usage: this.usage });
    for (const ceiling of ["calls", "usd", "tokens"] as const) {
      const cap = this.dispatch.limits[ceiling] ?? Infinity;
      if ((spent[ceiling] ?? 0) <= cap || spent[ceiling] === before[ceiling]) continue;
      const verdict = { kind: "over-budget", ceiling } as const;
      const isNews = (before[ceiling] ?? 0) <= cap && (!this.verdict || this.mayHaveFinished);
      if (ceiling === "calls" || !isNews || this.runningCalls.size > 0) this.end(verdict);
      else this.endUnlessItExits(verdict);
    }
  }

  private endUnlessItExits(verdict: WorkerEnd): void {
    this.verdict ??= verdict;
    this.mayHaveFinished = true;
    this.windDown ??= setTimeout(() => this.ending.abort(), LAST_WORD_MS);
  }

  /** From now on, silence ends the worker, unless it is waiting for a call such as a slow test. */
  expectSignsOfLife(): void {
    const { stallMs } = this.dispatch;
    clearTimeout(this.stall);
    this.stall = setTimeout(
      () => {
        const isWaiting = this.runningCalls.size > 0 || this.pausedAt !== undefined;
        if (isWaiting || this.verdict) return this.signOfLife();
        const text = `It showed no sign of life for ${stallMs / 1000} seconds.`;
        this.emit({ type: "notice", kind: "stall", text });
        this.end(failure("stalled", text));
      },
      Math.min(stallMs, LONGEST_TIMER_MS),
    );
  }

  signOfLife(): void {
    if (!this.verdict) this.stall?.refresh();
  }

  close(): void {
    clearTimeout(this.deadline);
    clearTimeout(this.windDown);
    clearTimeout(this.stall);
    this.stall = undefined;
    this.hooks.signal.removeEventListener("abort", this.stop);
  }

  private setDeadline(): void {
    this.deadline = setTimeout(
      () => this.end({ kind: "over-budget", ceiling: "minutes" }),
      Math.min(this.dispatch.limits.ms - this.usage.ms, LONGEST_TIMER_MS),
    );
  }

  /** The run stops its workers at the same ceiling, which must not cut that last moment short. */
  private readonly stop = (): void => {
    if (!this.mayHaveFinished) this.end({ kind: "stopped" });
  };

  private printable(event: TranscriptEvent, omitted: number): TranscriptEvent {
    const text = (value: string): string => clip(this.dispatch.mask(value), MAX_TEXT, omitted);
    const label = (value: string): string => clip(this.dispatch.mask(value), MAX_LABEL);
    switch (event.type) {
      case "text":
      case "notice":
        return { ...event, text: text(event.text) };
      case "call": {
        const edits = event.edits.slice(0, MAX_EDITS).map(label);
        return {
          ...event,
          id: label(event.id),
          name: label(event.name),
          input: text(event.input),
          edits,
        };
      }
      case "call-result":
        return { ...event, id: label(event.id), output: text(event.output) };
      case "refused":
        return { ...event, name: label(event.name), reason: text(event.reason) };
    }
  }
}
