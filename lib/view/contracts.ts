// How contracts stand, in words that never claim more than was compared.
import type { ContractStanding } from "../plan/contracts";
import type { Mark } from "./states";

export type { ContractStanding };

export const CONTRACT_MARKS: Record<ContractStanding["state"], Mark> = {
  pending: { label: "Pending", tone: "neutral", glyph: "waiting" },
  holding: { label: "Holding", tone: "ok", glyph: "check" },
  changed: { label: "Changed", tone: "danger", glyph: "cross" },
  "not-checked": { label: "Not checked", tone: "warn", glyph: "unknown" },
};

const UNREAD: Record<NonNullable<ContractStanding["unread"]>, string> = {
  language: "It names no TypeScript, JavaScript, Go, Python, Rust or Java file.",
  prose: "No declaration can be read from it.",
  part: "The rest of it cannot be read as code, and is not checked.",
  file: "Its file does not parse.",
};

/** What is compared, or why nothing is. */
export function describeCoverage({ state, names, unread, departures }: ContractStanding): string {
  const listed = (all: string[]): string => [...new Set(all)].join(", ");
  const covered = {
    pending: `Frozen once in the tree: ${listed(names)}.`,
    holding: `In the tree as approved: ${listed(names)}.`,
    changed: `Not as approved: ${listed(departures.map(({ name }) => name))}.`,
    "not-checked": "",
  };
  return [covered[state], unread && UNREAD[unread]].filter(Boolean).join(" ");
}

export function describeStanding({ kind, name, state, unread }: ContractStanding): string {
  const title = kind === "scaffold" ? `scaffold ${name}` : name || "Unnamed contract";
  const line = `${CONTRACT_MARKS[state].label.toLowerCase().padEnd(12)} ${title}`;
  return unread ? `${line}. ${UNREAD[unread]}` : line;
}

/** For a comparison that found nothing broken, which is not to say that all is well. */
export function markOfStandings(standings: ContractStanding[]): Mark {
  const count = (state: ContractStanding["state"]): number =>
    standings.filter((one) => one.state === state).length;
  if (count("changed") > 0) return { label: "Not as approved", tone: "warn", glyph: "alert" };
  if (count("holding") === standings.length) return CONTRACT_MARKS.holding;
  if (count("holding") === 0)
    return CONTRACT_MARKS[count("pending") > 0 ? "pending" : "not-checked"];
  const label = `${count("holding")} of ${standings.length} holding`;
  return { label, tone: "neutral", glyph: "check" };
}
