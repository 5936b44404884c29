import { homedir } from "node:os";
import path from "node:path";
import { isWithin, realPath } from "./paths";
import type { Confinement } from "./sandbox";

const READ_ONLY = /read-only file system|\bEROFS\b/i;
const QUOTED_PATH = /(?<=['"`‘])\/[^'"`’\n]+(?=['"`’])/g;
const BARE_PATH = /(?<=^|\s)\/[^\s:,]+/g;
/** Cargo and uv name the path a few lines above the cause. */
const LINES_ABOVE = 4;
/** One tool's own folder in the home folder. */
const TOOL_FOLDER = /^((\.cache|\.config|\.local\/(share|state))\/)?[^/]+/;

export interface SandboxRefusal {
  explanation: string;
  /** Declaring this as a cache would let the command through. */
  folder?: string;
}

/** Reads from a failed command's output whether the sandbox stopped it, and where. */
export function findRefusal(output: string, confinement: Confinement): SandboxRefusal | null {
  const lines = output.split("\n");
  const at = lines.findLastIndex((line) => READ_ONLY.test(line));
  if (at < 0) return null;
  const file = lines
    .slice(Math.max(0, at - LINES_ABOVE), at + 1)
    .map((line) => (line.match(QUOTED_PATH) ?? line.match(BARE_PATH))?.at(-1))
    .findLast(Boolean);
  if (!file) {
    return {
      explanation: `Wavegate's sandbox refused a write outside the worktree. If it is needed, add its folder to the run's "caches".`,
    };
  }
  const refused = `Wavegate's sandbox refused a write to ${file}.`;
  const kept = [...confinement.readOnly, ...confinement.hidden].map(realPath);
  if (kept.some((folder) => isWithin(folder, realPath(file)))) {
    return { explanation: `${refused} Your checkout and Wavegate's store are never writable.` };
  }
  const folder = folderFor(file);
  return { explanation: `${refused} To allow it, add ${folder} to the run's "caches".`, folder };
}

function folderFor(file: string): string {
  if (isWithin(homedir(), file)) {
    return `~/${TOOL_FOLDER.exec(path.relative(homedir(), file))?.[0] ?? ""}`;
  }
  const folder = path.dirname(file);
  return folder === path.dirname(folder) ? file : folder;
}
