import { readlinkSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import path from "node:path";
import { includesPath } from "../plan/outcome";
import { mayWrite } from "../plan/scope";
import { isSharedTemp, TEMP_INSIDE } from "../process/sandbox";
import { failure, type Dispatch } from "./dispatch";
import type { Monitor } from "./monitor";

const MAX_LINKS = 40;

export const UNGUARDED = failure(
  "missing",
  "The agent made a call without asking Wavegate's guard. Its hooks may be turned off by a policy.",
);

export interface ToolCall {
  id: string;
  name: string;
  input: string;
  /** The files that it would write: absolute, or relative to where the worker started. */
  edits: string[];
}

/**
 * Decides on a call before it runs, and returns the reason if it must not. Every call of an attempt
 * passes through this one synchronous function, so parallel calls cannot race past the cap.
 */
export function judgeCall(dispatch: Dispatch, monitor: Monitor, call: ToolCall): string | null {
  const refuse = (reason: string): string => {
    monitor.emit({ type: "refused", name: call.name, reason });
    return reason;
  };
  if ((monitor.usage.calls ?? 0) >= dispatch.limits.calls) {
    monitor.endAfterRunningCalls({ kind: "over-budget", ceiling: "calls" });
    return refuse(`All ${dispatch.limits.calls} tool calls are used. Make no more.`);
  }
  if (monitor.verdict) return refuse("This attempt is ending. Make no more calls.");

  // A refused edit counts too, or an agent could try it for ever.
  monitor.add({ calls: 1 });
  const refusal = judgeEdits(dispatch, monitor, call);
  if (refusal === null) announceCall(dispatch, monitor, call);
  return refusal;
}

export function announceCall(dispatch: Dispatch, monitor: Monitor, call: ToolCall): void {
  monitor.callStarted(call.id);
  monitor.emit({ type: "call", ...call, edits: call.edits.map((file) => shown(dispatch, file)) });
}

/** The part of the decision that concerns ownership. It counts nothing. */
export function judgeEdits(dispatch: Dispatch, monitor: Monitor, call: ToolCall): string | null {
  const foreign = call.edits.filter((file) => !mayEdit(dispatch, file));
  if (foreign.length === 0) return null;
  const files = foreign.map((file) => shown(dispatch, file)).join(", ");
  const reason = `You do not own ${files}, so nothing was changed. Do not write there by other means. If you need the change, name the file and the reason under "out_of_scope_deps" in your report, and carry on with your own files. A scratch file can go in ${dispatch.scratchDir}.`;
  monitor.emit({ type: "refused", name: call.name, reason });
  return reason;
}

function mayEdit(dispatch: Dispatch, file: string): boolean {
  const { cwd, trees, owns, offLimits, granted, scratchDir, confinement } = dispatch;
  const target = followLinks(path.resolve(cwd, file));
  for (const [repo, tree] of Object.entries(trees)) {
    const inside = pathInside(tree, target);
    if (inside === null) continue;
    if (inside.split("/").includes(".git")) return false;
    return mayWrite(owns, offLimits, repo, inside) || includesPath(granted, { repo, path: inside });
  }
  const scratch = confinement ? [scratchDir, TEMP_INSIDE] : [scratchDir];
  if (scratch.some((folder) => pathInside(folder, target) !== null)) return true;
  const kept = [cwd, ...(dispatch.keptFolders ?? [])];
  // On a Mac, each user has a temporary folder outside /tmp.
  const inOwnTemp = (file: string): boolean => pathInside(tmpdir(), followLinks(file)) !== null;
  if (inOwnTemp(target) && ![...kept, path.join(homedir(), ".config")].some(inOwnTemp)) return true;
  return isSharedTemp(target, kept);
}

function shown({ cwd }: Dispatch, file: string): string {
  return pathInside(cwd, followLinks(path.resolve(cwd, file))) ?? file;
}

function pathInside(folder: string, target: string): string | null {
  const prefix = `${followLinks(folder)}/`;
  return target.startsWith(prefix) ? target.slice(prefix.length) : null;
}

/** Where a write would land, even if the file, its folders or a link's target do not exist yet. */
function followLinks(file: string, followed = 0): string {
  try {
    return realpathSync(file);
  } catch {
    const folder = followLinks(path.dirname(file), followed);
    const entry = path.join(folder, path.basename(file));
    const link = followed < MAX_LINKS ? linkTarget(entry) : null;
    return link === null ? entry : followLinks(path.resolve(folder, link), followed + 1);
  }
}

function linkTarget(file: string): string | null {
  try {
    return readlinkSync(file);
  } catch {
    return null;
  }
}
