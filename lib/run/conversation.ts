import type { Report } from "../plan/report";
import type { Message } from "./message";
import type { NodeRun } from "./node-run";

export type { Message };

export function isOpen({ state }: Message): boolean {
  return state === "open";
}

/** What the worker has asked since a person last said anything to it. */
export function unanswered({ conversation }: NodeRun): Message[] {
  const replied = conversation.findLastIndex(({ from }) => from === "person");
  return conversation
    .slice(replied + 1)
    .filter((one) => one.kind === "question" && isOpen(one) && !one.crossed);
}

export function questionOf(record: NodeRun): string | null {
  const texts = unanswered(record).map(({ text }) => text);
  return texts.length > 0 ? [...new Set(texts)].join("\n\n") : null;
}

/** Its worker is alive, and waits for a person. */
export function isAsking(record: NodeRun): boolean {
  const attempt = record.attempts.at(-1);
  if (record.state !== "running" || !attempt || attempt.stopRequested) return false;
  return unanswered(record).some(({ seenBy }) => seenBy[0] === attempt.number);
}

/** What a person said that no attempt has yet dealt with. */
export function openNotes({ conversation }: NodeRun): Message[] {
  return conversation.filter((one) => one.from === "person" && isOpen(one));
}

/** What a person said that this attempt was told, and no earlier one had dealt with. */
export function notesFor({ conversation }: NodeRun, attempt: number): Message[] {
  return conversation.filter(({ from, seenBy }) => from === "person" && seenBy.includes(attempt));
}

/** The same, each after the questions that it answers. */
export function exchangeOf(record: NodeRun, attempt: number): Message[] {
  const notes = notesFor(record, attempt);
  return record.conversation.filter((one, at, all) => {
    if (one.kind !== "question") return notes.includes(one);
    const answer = all.slice(at).find(({ from }) => from === "person");
    return answer !== undefined && notes.includes(answer);
  });
}

/** When an attempt asked, and when a person next spoke to its node. */
export function askedPeriods(
  { conversation }: NodeRun,
  attempt: number,
): { start: number; end: number | null }[] {
  const periods: ReturnType<typeof askedPeriods> = [];
  for (const { kind, from, seenBy, at, crossed } of conversation) {
    const open = periods.find(({ end }) => end === null);
    if (open && from === "person") open.end = at;
    if (!open && kind === "question" && seenBy[0] === attempt && !crossed)
      periods.push({ start: at, end: null });
  }
  return periods;
}

/** How long an attempt waited for the answers that it got, and since when it waits for another. */
export function waitsOf(
  record: NodeRun,
  attempt: number,
): { overMs: number; since: number | null } {
  const periods = askedPeriods(record, attempt);
  return {
    overMs: periods.reduce((sum, { start, end }) => sum + (end ?? start) - start, 0),
    since: periods.find(({ end }) => end === null)?.start ?? null,
  };
}

export function reportText({ notes, out_of_scope_deps: needs = [] }: Report): string {
  return [notes?.trim(), ...needs.map((need) => `Needs ${need}`)].filter(Boolean).join("\n");
}
