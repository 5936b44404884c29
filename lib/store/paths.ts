import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import envPaths from "env-paths";

/** Everything that Wavegate keeps lives here, outside any repository. */
export function stateHome(): string {
  if (process.env.WAVEGATE_HOME) return path.resolve(process.env.WAVEGATE_HOME);
  if (process.platform !== "darwin") return envPaths("wavegate", { suffix: "" }).data;
  return existsSync(path.join(firstMacHome(), "store.db")) ? firstMacHome() : macHome();
}

/** Makefiles and scripts break in a worktree whose path has a space, as the usual place has. */
const macHome = (): string => path.join(homedir(), "Library", "wavegate");
const firstMacHome = (): string =>
  path.join(homedir(), "Library", "Application Support", "wavegate");

/** Where worktrees are, the place for new ones last. A store in the first place on a Mac stays. */
export function workRoots(): string[] {
  const homes = stateHome() === firstMacHome() ? [stateHome(), macHome()] : [stateHome()];
  return homes.map((home) => path.join(home, "work"));
}

/** A run's transcripts and logs, which outlive it. */
export function runFolder(run: string): string {
  return path.join(stateHome(), "runs", run);
}

/** Holds a file for each command that the run is waiting for. */
export function activityFolder(run: string): string {
  return path.join(runFolder(run), "running");
}

/** A run's worktrees, which go once their work is under a ref. */
export function workFolder(run: string): string {
  const folders = workRoots().map((root) => path.join(root, run));
  return folders.reduceRight((newer, older) => (existsSync(older) ? older : newer));
}

/** A person's checkout of a run's result, which stays when the run's worktrees go. */
export function workspaceFolder(run: string): string {
  const folders = workRoots().map((root) => path.join(root, "..", "workspaces", run));
  return folders.reduceRight((newer, older) => (existsSync(older) ? older : newer));
}

/** Folders are moved here at once and deleted at leisure. Nothing in it is needed. */
export function trashFolder(): string {
  return path.join(stateHome(), "trash");
}

/** One of a run's reusable sets of worktrees: a number for attempts, a word for other uses. */
export function slotFolder(run: string, slot: number | "checks" | "landing"): string {
  return path.join(workFolder(run), String(slot));
}

/** Node ids are arbitrary text, so a folder is named by their hash. */
export function attemptFolder(run: string, node: string, attempt: number): string {
  const readable = node.replace(/[^\w-]/g, "_").slice(0, 32);
  const unique = createHash("sha256").update(node).digest("hex").slice(0, 8);
  return path.join(runFolder(run), "attempts", `${readable}-${unique}-${attempt}`);
}

export function transcriptFile(run: string, node: string, attempt: number): string {
  return path.join(attemptFolder(run, node, attempt), "transcript.jsonl");
}
