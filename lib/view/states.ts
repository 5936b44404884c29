import type { NodeState } from "../run/node-run";
import type { RunState } from "../run/scheduler";

export type Tone = "neutral" | "accent" | "info" | "ok" | "warn" | "danger";

export type Glyph =
  | "waiting"
  | "person"
  | "busy"
  | "check"
  | "cross"
  | "alert"
  | "gauge"
  | "unplugged"
  | "stop"
  | "flag"
  | "merge"
  | "same"
  | "skip"
  | "unknown";

/** A status is always a word and a shape as well as a colour. */
export interface Mark {
  label: string;
  tone: Tone;
  glyph: Glyph;
}

export const RUN_MARKS: Record<RunState, Mark> = {
  "awaiting-approval": { label: "Awaiting approval", tone: "accent", glyph: "person" },
  running: { label: "Running", tone: "info", glyph: "busy" },
  "awaiting-continue": { label: "At a gate", tone: "accent", glyph: "person" },
  blocked: { label: "Blocked", tone: "danger", glyph: "alert" },
  "over-budget": { label: "Over budget", tone: "warn", glyph: "gauge" },
  interrupted: { label: "Interrupted", tone: "warn", glyph: "unplugged" },
  stopped: { label: "Stopped", tone: "neutral", glyph: "stop" },
  rejected: { label: "Rejected", tone: "neutral", glyph: "cross" },
  ended: { label: "Ended", tone: "neutral", glyph: "flag" },
  done: { label: "Done", tone: "ok", glyph: "check" },
  landed: { label: "Landed", tone: "ok", glyph: "merge" },
};

export const NODE_MARKS: Record<NodeState, Mark> = {
  pending: { label: "Pending", tone: "neutral", glyph: "waiting" },
  running: { label: "Running", tone: "info", glyph: "busy" },
  done: { label: "Done", tone: "ok", glyph: "check" },
  unchanged: { label: "Unchanged", tone: "warn", glyph: "same" },
  "out-of-scope": { label: "Out of scope", tone: "danger", glyph: "alert" },
  failed: { label: "Failed", tone: "danger", glyph: "cross" },
  "over-budget": { label: "Over budget", tone: "warn", glyph: "gauge" },
  interrupted: { label: "Interrupted", tone: "warn", glyph: "unplugged" },
  skipped: { label: "Skipped", tone: "neutral", glyph: "skip" },
};

/** An attempt that waits for a remote worker. */
export const QUEUED_MARK: Mark = { ...NODE_MARKS.pending, label: "Queued" };
