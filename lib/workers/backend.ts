import type { Dispatch, WorkerEnd } from "./dispatch";
import type { Monitor } from "./monitor";

export type Ceiling = "calls" | "minutes" | "usd" | "tokens" | "edits";

export interface Enforcement {
  /**
   * `before`: refused before it happens. `after`: measured, and acted on once it has happened.
   * `if-reported`: the same, but only when the worker chooses to tell.
   */
  enforced: "before" | "after" | "if-reported" | "no";
  note: string;
}

/** Runs one worker to its end. `answer` is a result that it gave other than by file. */
export type Run = (
  dispatch: Dispatch,
  monitor: Monitor,
) => Promise<{ end: WorkerEnd; answer?: unknown }>;

/** One kind of worker. The conformance suite holds it to its word. */
export interface Backend {
  label: string;
  /** Installs the program that is named as the kind is. Absent where the user gives a command. */
  install?: string;
  /** How to get one that works. */
  remedy: string;
  ceilings: Record<Ceiling, Enforcement>;
  /** What it makes of an agent's definition, where that is less than all of it. */
  shortfall?: string;
  /** Late, because most commands start no worker. */
  load(): Promise<{ run: Run }>;
}

export const before = (note: string): Enforcement => ({ enforced: "before", note });
export const after = (note: string): Enforcement => ({ enforced: "after", note });
export const ifReported = (note: string): Enforcement => ({ enforced: "if-reported", note });

export const MINUTES = before("Its whole process tree is ended when the time is up.");

/** The ceilings of an agent that asks the guard before every call. */
export const GUARDED = {
  calls: before("The call past the cap is refused, also in parallel and in sub-agents."),
  minutes: MINUTES,
  edits: before(
    "Its edit tools are refused outside its files. A shell write is caught before the merge.",
  ),
};
