import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isAliveNow, keyOf, type ProcessId } from "./identity";
import { HAS_PROC, listProcesses, withDescendants, type ProcessRow } from "./process-table";
import { sightingsOf } from "./sightings";

/** Inherited by all that a supervised command starts, also in a new session. */
export const TAG_VARIABLE = "WAVEGATE_TAG";

const GRACE_MS = 1_000;
const GIVE_UP_MS = 4_000;
const PAUSE_MS = HAS_PROC ? 15 : 200;

/**
 * Ends every process that carries `tag`, is in the group that `leader` began, or descends from one
 * that does. Names are never matched, and each process is signalled by its own id, never by group.
 */
export async function endLeftovers(tag: string, leader?: ProcessId): Promise<void> {
  const startedAt = Date.now();
  const sightings = HAS_PROC ? [] : sightingsOf(tag);
  // Remembered, because a child that cleared its environment is only known by its parent.
  const known = new Set(sightings.flatMap(({ seen }) => seen));
  const asked = new Set<string>();

  while (Date.now() - startedAt < GIVE_UP_MS) {
    const rows = listProcesses().filter(({ pid }) => pid > 1 && pid !== process.pid);
    if (leader && !groupLivesOn(leader, rows)) leader = undefined;
    const members = withDescendants(
      rows.filter((row) => row.group === leader?.pid || known.has(keyOf(row)) || hasTag(row, tag)),
      rows,
    );
    if (members.length === 0) break;

    const graceIsOver = Date.now() - startedAt >= GRACE_MS;
    for (const row of members) {
      if (graceIsOver) signal(row, "SIGKILL");
      // Ending the sandbox itself would take its processes down before they could save anything.
      else if (!asked.has(keyOf(row)) && row.name !== "bwrap") signal(row, "SIGTERM");
      known.add(keyOf(row));
      asked.add(keyOf(row));
    }
    await sleep(PAUSE_MS);
  }
  for (const { file } of sightings) rmSync(file, { force: true });
}

/** Once a group is empty, its number is free for a stranger to lead another. */
function groupLivesOn(leader: ProcessId, rows: ProcessRow[]): boolean {
  const isReused = rows.some((row) => row.pid === leader.pid && row.startedAt !== leader.startedAt);
  return !isReused && rows.some((row) => row.group === leader.pid);
}

function hasTag(row: ProcessRow, tag: string): boolean {
  return row
    .environment()
    .some((variable) => variable.startsWith(`${TAG_VARIABLE}=`) && variable.includes(`[${tag}]`));
}

function signal(target: ProcessId, name: NodeJS.Signals): void {
  try {
    // The listing took a while, in which the pid may have passed to another program.
    if (isAliveNow(target)) process.kill(target.pid, name);
  } catch {
    // It has just ended, or now belongs to another user.
  }
}
