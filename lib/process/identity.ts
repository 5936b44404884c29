import { findProcess } from "./process-table";

/** A pid alone may have been given to another program since. */
export interface ProcessId {
  pid: number;
  startedAt: string;
}

export function identify(pid: number): ProcessId {
  return { pid, startedAt: findProcess(pid)?.startedAt ?? "never" };
}

export function isAlive({ pid, startedAt }: ProcessId): boolean {
  return findProcess(pid)?.startedAt === startedAt;
}
