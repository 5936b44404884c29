import { randomUUID } from "node:crypto";
import { findProcess, HAS_PROC } from "./process-table";

/** A pid alone may have been given to another program since. */
export interface ProcessId {
  pid: number;
  startedAt: string;
}

export function identify(pid: number): ProcessId {
  return { pid, startedAt: findProcess(pid)?.startedAt ?? "never" };
}

export const keyOf = ({ pid, startedAt }: ProcessId): string => `${pid}@${startedAt}`;

/** Certain enough to send a signal on. */
export function isAliveNow({ pid, startedAt }: ProcessId): boolean {
  return findProcess(pid)?.startedAt === startedAt;
}

const TRUSTED_MS = 5_000;
const confirmedAt = new Map<string, number>();

/** For polling. Where a look costs a run of `ps`, a pid in use is not soon taken for a stranger's. */
export function isAlive(id: ProcessId): boolean {
  if (HAS_PROC) return isAliveNow(id);
  const key = keyOf(id);
  if (isInUse(id.pid) && Date.now() - (confirmedAt.get(key) ?? 0) < TRUSTED_MS) return true;
  confirmedAt.delete(key);
  if (!isInUse(id.pid) || !isAliveNow(id)) return false;
  confirmedAt.set(key, Date.now());
  return true;
}

/** A new file name, by which others can tell whether this process still lives. */
export function ownName(): string {
  const { pid, startedAt } = identify(process.pid);
  return [pid, encodeURIComponent(startedAt), randomUUID()].join("@");
}

export function processNamed(name: string): ProcessId {
  const [pid, startedAt = ""] = name.split("@");
  return { pid: Number(pid), startedAt: decodeURIComponent(startedAt) };
}

export const isNamedAlive = (name: string): boolean => isAlive(processNamed(name));

function isInUse(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
