import type { Mark } from "./states";

export const SCOUT_MARKS = {
  running: { label: "Scouting", tone: "info", glyph: "busy" },
  planned: { label: "Planned", tone: "ok", glyph: "check" },
  "not-suitable": { label: "Not suitable", tone: "danger", glyph: "cross" },
  invalid: { label: "Has errors", tone: "danger", glyph: "cross" },
  "over-budget": { label: "Over budget", tone: "warn", glyph: "gauge" },
  failed: { label: "Failed", tone: "danger", glyph: "cross" },
  stopped: { label: "Stopped", tone: "neutral", glyph: "stop" },
  interrupted: { label: "Interrupted", tone: "warn", glyph: "unplugged" },
} satisfies Record<string, Mark>;

export const ROUND_MARKS = {
  working: { label: "Working", tone: "info", glyph: "busy" },
  accepted: { label: "Accepted", tone: "ok", glyph: "check" },
  reported: { label: "Reported", tone: "neutral", glyph: "flag" },
  returned: { label: "Rejected", tone: "danger", glyph: "cross" },
  unfinished: { label: "Unfinished", tone: "neutral", glyph: "stop" },
} satisfies Record<string, Mark>;
