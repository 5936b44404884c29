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
export const MAX_TEXT = 32_000;
const MAX_LABEL = 300;
const MAX_EDITS = 20;
/** Node fires a longer timer at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

type TranscriptEvent = Exclude<WorkerEvent, { type: "usage" }>;
type Spend = Partial<Record<"calls" | "tokens" | "usd", number>>;

/** Watches one worker: passes its events on, meters it, and says when it must end. */
export class Monitor {
  /** Why Wavegate ended the worker. The first reason stands. */
  verdict: WorkerEnd | undefined;

  private readonly ending = new AbortController();
  private readonly startedAt = Date.now();
  private readonly deadline: NodeJS.Timeout;
  private stall: NodeJS.Timeout | undefined;
  private spent = NO_USAGE;

  constructor(
    private readonly dispatch: Pick<Dispatch, "limits" | "stallMs" | "mask">,
    private readonly hooks: WorkerHooks,
  ) {
    this.deadline = setTimeout(
      () => this.end({ kind: "over-budget", ceiling: "minutes" }),
      Math.min(dispatch.limits.ms, LONGEST_TIMER_MS),
    );
    hooks.signal.addEventListener("abort", this.stop);
    if (hooks.signal.aborted) this.stop();
  }

  /** Aborted once there is a verdict. */
  get signal(): AbortSignal {
    return this.ending.signal;
  }

  get usage(): Usage {
    return { ...this.spent, ms: Date.now() - this.startedAt };
  }

  end(verdict: WorkerEnd): void {
    this.verdict ??= verdict;
    this.ending.abort();
  }

  /** `omitted` counts the characters that were already cut from a text event's end. */
  emit(event: TranscriptEvent, omitted = 0): void {
    this.hooks.onEvent(this.printable(event, omitted));
  }

  add(spend: Spend): void {
    const { calls, tokens, usd } = spend;
    this.setTotals({
      ...(calls !== undefined && { calls: (this.spent.calls ?? 0) + calls }),
      ...(tokens !== undefined && { tokens: (this.spent.tokens ?? 0) + tokens }),
      ...(usd !== undefined && { usd: (this.spent.usd ?? 0) + usd }),
    });
  }

  /** Spend that arrives after the verdict still counts, because it was paid. */
  setTotals({ calls, tokens, usd }: Spend): void {
    this.spent = {
      calls: calls ?? this.spent.calls,
      tokens: tokens ?? this.spent.tokens,
      usd: usd === undefined ? this.spent.usd : roundUsd(usd),
      ms: 0,
    };
    this.hooks.onEvent({ type: "usage", usage: this.usage });
    for (const ceiling of ["calls", "usd", "tokens"] as const) {
      const [spent, cap] = [this.spent[ceiling], this.dispatch.limits[ceiling]];
      if (spent !== null && cap !== null && spent > cap) this.end({ kind: "over-budget", ceiling });
    }
  }

  /** From now on, silence ends the worker. A command may be silent for as long as it likes. */
  expectSignsOfLife(): void {
    const { stallMs } = this.dispatch;
    this.stall = setTimeout(
      () => {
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
    clearTimeout(this.stall);
    this.stall = undefined;
    this.hooks.signal.removeEventListener("abort", this.stop);
  }

  private readonly stop = (): void => this.end({ kind: "stopped" });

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
