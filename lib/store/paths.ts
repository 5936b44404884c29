import path from "node:path";
import envPaths from "env-paths";

/** Everything that Wavegate keeps lives here, outside any repository. */
export function stateHome(): string {
  return path.resolve(process.env.WAVEGATE_HOME || envPaths("wavegate", { suffix: "" }).data);
}

/** A run's transcripts and logs, which outlive it. */
export function runFolder(run: string): string {
  return path.join(stateHome(), "runs", run);
}

/** A run's worktrees, which go once their work is under a ref. */
export function workFolder(run: string): string {
  return path.join(stateHome(), "work", run);
}

/** Folders are moved here at once and deleted at leisure. Nothing in it is needed. */
export function trashFolder(): string {
  return path.join(stateHome(), "trash");
}

/** One of a run's reusable sets of worktrees: a number for attempts, a word for other uses. */
export function slotFolder(run: string, slot: number | "checks" | "landing"): string {
  return path.join(workFolder(run), String(slot));
}
