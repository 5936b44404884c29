import type { PlanNode } from "../plan/plan";
import type { CommandResult } from "../plan/work";
import type { Addition } from "./additions/addition";
import type { Cause } from "./cause";
import type { RunEvent } from "./events";
import type { Stage } from "./stages";

export const RUN_STATES = [
  "awaiting-approval",
  "running",
  "awaiting-continue",
  "blocked",
  "over-budget",
  "interrupted",
  "stopped",
  "rejected",
  "ended",
  "done",
  "landed",
] as const;
export type RunState = (typeof RUN_STATES)[number];

export type Action =
  /** Nothing to do until a live attempt ends. */
  | { kind: "wait" }
  /** Like `wait`, but once the clock shows `until`, the usage limit of `nodes` has reset. */
  | { kind: "wait-for-limit"; until: number; nodes: string[] }
  /** End every live attempt. */
  | { kind: "abort" }
  /** A step that has no effect besides its event. */
  | { kind: "record"; event: RunEvent }
  | { kind: "audit" }
  | { kind: "move-branch" }
  | { kind: "add"; addition: Addition }
  | { kind: "check-additions" }
  | { kind: "baseline" }
  | { kind: "inspect-steps" }
  | { kind: "start"; stage: Stage; node: PlanNode; slot: number }
  | { kind: "inspect-gate"; stage: Stage }
  | { kind: "merge"; stage: Stage }
  | { kind: "check"; stage: Stage }
  | { kind: "blame"; stage: Stage; failed: CommandResult };

/** A run is running exactly when there is something to do; in any other state it needs nobody. */
export type Schedule =
  | { state: "running"; cause: null; action: Action }
  | { state: Exclude<RunState, "running">; cause: Cause | null };

export const act = (action: Action): Schedule => ({ state: "running", cause: null, action });
export const blocked = (cause: Cause): Schedule => ({ state: "blocked", cause });
export const overBudget = (cause: Cause): Schedule => ({ state: "over-budget", cause });
