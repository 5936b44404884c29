import { setTimeout as sleep } from "node:timers/promises";
import { listProcesses, type ProcessRow } from "./process-table";

/** Inherited by all that a supervised command starts, also in a new session. */
export const TAG_VARIABLE = "WAVEGATE_TAG";

const GRACE_MS = 1_000;
const GIVE_UP_MS = 4_000;

const keyOf = (row: ProcessRow): string => `${row.pid}@${row.startedAt}`;

/**
 * Ends every process that carries `tag`, is in `group`, or descends from one that does. Names are
 * never matched, so an unrelated program is never touched.
 */
export async function endLeftovers(tag: string, group?: number): Promise<void> {
  const startedAt = Date.now();
  // Remembered, because a child that cleared its environment is only known by its parent.
  const known = new Set<string>();

  while (Date.now() - startedAt < GIVE_UP_MS) {
    const members = findMembers(tag, group, known);
    if (members.length === 0) return;
    const graceIsOver = Date.now() - startedAt >= GRACE_MS;
    for (const row of members) {
      if (graceIsOver) signal(row.pid, "SIGKILL");
      // Ending the sandbox itself would take its processes down before they could save anything.
      else if (!known.has(keyOf(row)) && row.name !== "bwrap") signal(row.pid, "SIGTERM");
      known.add(keyOf(row));
    }
    await sleep(15);
  }
}

function findMembers(tag: string, group: number | undefined, known: Set<string>): ProcessRow[] {
  const rows = listProcesses().filter((row) => row.pid !== process.pid);
  const members = new Set(
    rows.filter((row) => row.group === group || known.has(keyOf(row)) || hasTag(row, tag)),
  );
  for (const member of members) {
    for (const row of rows) {
      if (row.parent === member.pid || row.group === member.pid) members.add(row);
    }
  }
  return [...members];
}

function hasTag(row: ProcessRow, tag: string): boolean {
  const value = new RegExp(`(?:^|[\\0 ])${TAG_VARIABLE}=([^\\0 ]*)`).exec(row.environment())?.[1];
  return value?.includes(`[${tag}]`) ?? false;
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It ended between the listing and now.
  }
}
