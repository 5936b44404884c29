import type { RepoPath } from "../../plan/outcome";
import { openNotes, questionOf } from "../../run/conversation";
import { hasSucceeded } from "../../run/node-run";
import { grantableFiles } from "../../run/questions";
import { nodeRun, type Run } from "../../run/run";
import { pathLabel } from "../node-names";
import { allowsFor, type Offer } from "./offers";
import { firstLines, type Surprise } from "./surprise";

/** The worker then runs again, with the files. */
export function grantOffer(node: string, paths: RepoPath[]): Offer {
  const names = paths.length > 1 ? "all" : paths.map(pathLabel).join();
  return { label: `Grant ${names} and carry on`, request: { kind: "grant", node, paths } };
}

/** `speaker` is the node itself, or a candidate or author that serves it. */
export function keptQuestion(run: Run, id: string, speaker = id): Surprise | false {
  const record = nodeRun(run, speaker);
  const question = questionOf(record);
  if (!question || record.state === "running") return false;
  const canRetry = allowsFor(run, "retry", id);
  const files = canRetry ? grantableFiles(run, speaker) : [];
  const wayOn = canRetry
    ? "A note with a retry is your answer."
    : "Its next attempt can ask again.";
  return {
    tone: record.state === "failed" && speaker === id ? "danger" : "warn",
    glyph: "person",
    title: `${speaker} asked a question that has no answer`,
    detail: `${question}\n\nIts work is kept. ${wayOn}`,
    offers: files.map((file) => grantOffer(id, [file])),
    repair: id,
  };
}

export function notesStillOpen(run: Run, id: string, speaker = id): Surprise | false {
  const record = nodeRun(run, speaker);
  const notes = openNotes(record);
  if (notes.length === 0 || record.state === "running") return false;
  const isDropped = nodeRun(run, id).state === "skipped";
  const canRetry = hasSucceeded(record) && allowsFor(run, "retry", id);
  return {
    tone: "warn",
    glyph: "person",
    title: `${speaker} has not dealt with what you said`,
    detail:
      isDropped || run.closed === "landed"
        ? `The run ${isDropped ? "goes on without it" : "has landed"}, so no attempt will.`
        : notes.every(({ seenBy }) => seenBy.length === 0)
          ? "No attempt has read it. The next one will."
          : "No attempt that read it has ended well. The next one is told again.",
    lines: firstLines(notes, ({ text }) => ({ text })),
    offers: canRetry
      ? [{ label: `Send it to ${id} again`, request: { kind: "retry", retries: [{ node: id }] } }]
      : [],
  };
}
