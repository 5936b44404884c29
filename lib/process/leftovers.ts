import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isAliveNow, keyOf, type ProcessId } from "./identity";
import { HAS_PROC, listProcesses, withDescendants, type ProcessRow } from "./process-table";
import { sightingsOf } from "./sightings";

/** Inherited by all that a supervised command starts, also in a new session. */
export const TAG_VARIABLE = "WAVEGATE_TAG";

/** Set for a program that must not see a child die. Its children are signalled once it has gone. */
export const PARENTS_FIRST = "WAVEGATE_PARENTS_FIRST";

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
    for (const { row, ancestors } of parentsBeforeChildren(members)) {
      known.add(keyOf(row));
      if (graceIsOver) signal(row, "SIGKILL");
      else if (!asked.has(keyOf(row)) && !isSandbox(row) && !ancestors.some(goesFirst)) {
        signal(row, "SIGTERM");
        asked.add(keyOf(row));
      }
    }
    await sleep(PAUSE_MS);
  }
  for (const { file } of sightings) rmSync(file, { force: true });
}

/** Ending the sandbox itself would take its processes down before they could save anything. */
const isSandbox = (row: ProcessRow): boolean => row.name === "bwrap";

const goesFirst = (row: ProcessRow): boolean =>
  !isSandbox(row) && row.environment().includes(`${PARENTS_FIRST}=1`);

/** Pids wrap around, so their order says nothing of descent. */
function parentsBeforeChildren(rows: ProcessRow[]): { row: ProcessRow; ancestors: ProcessRow[] }[] {
  const byPid = new Map(rows.map((row) => [row.pid, row]));
  return rows
    .map((row) => {
      // A set, because a pid that is reused during the listing can close a circle.
      const line = new Set([row]);
      for (const { parent } of line) line.add(byPid.get(parent) ?? row);
      return { row, ancestors: [...line].slice(1) };
    })
    .sort((a, b) => a.ancestors.length - b.ancestors.length);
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
