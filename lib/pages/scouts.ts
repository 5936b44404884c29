export { loadScout, roundEntries } from "../scout/scouts";
export { summariseScout, type ScoutSummary } from "../scout/summary";
export { shownDraft } from "../scout/shown";
