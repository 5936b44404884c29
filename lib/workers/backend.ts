import type { Conversation } from "./conversation";
import type { Dispatch, WorkerEnd } from "./dispatch";
import type { Guard } from "./guard";
import type { Monitor } from "./monitor";
import type { Fault } from "./probe";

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
  conversation: Conversation,
  guard: Guard,
) => Promise<{ end: WorkerEnd; answer?: unknown }>;

/** Who pays for an agent's work. It names no person, since a review may be shared. */
export interface Login {
  payer: string;
  /** Present when a key is billed although the user has a subscription. */
  surprise?: Fault;
}

/** An agent on the PATH that is named as its kind is. */
export interface AgentProgram {
  /** The command that does so. */
  logIn: string;
  /** `null` if there is none. Reads files, and asks the agent only if they show no login. */
  findLogin(checkout?: string): Promise<Login | null>;
  /** Why its own sandbox cannot stand in for Wavegate's here, or `null` if it can. */
  probeOwnSandbox(): Promise<Fault | null>;
  /** Throws a `UserError` if the user's rules for it cannot be read. */
  checkRules(checkout: string): void;
}

/** One kind of worker. The conformance suite holds it to its word. */
export interface Backend {
  label: string;
  /** The command that installs its `program`. Both are absent where the user gives a command. */
  install?: string;
  program?: AgentProgram;
  /** A command that would serve, for the form to suggest. */
  example?: string;
  /** How to get one that works. */
  remedy: string;
  ceilings: Record<Ceiling, Enforcement>;
  /** What it makes of an agent's definition, where that is less than all of it. */
  shortfall?: string;
  /** Which of the user's MCP servers it gets, in words. Absent if it is no agent. */
  describeMcp?(choice: Dispatch["mcp"], command?: string): string;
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
