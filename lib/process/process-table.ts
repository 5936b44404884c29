import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  name: string;
  startedAt: string;
  /** Its variables, each as `NAME=value`. */
  environment(): string[];
}

/** Without /proc, each look at a process costs a run of `ps`. */
export const HAS_PROC = process.platform === "linux";
/** Linux counts start times from the boot, so they repeat after the next one. */
const BOOT = readProc("sys/kernel/random/boot_id").trim();

/** A process may end at any moment, and other users' are closed to us. */
function readProc(file: string): string {
  try {
    return readFileSync(`/proc/${file}`, "utf8");
  } catch {
    return "";
  }
}

function fromProc(pid: number): ProcessRow[] {
  const stat = readProc(`${pid}/stat`);
  const nameEnd = stat.lastIndexOf(")");
  const [state, parent, group, ...rest] = stat.slice(nameEnd + 2).split(" ");
  if (!state || state === "Z" || state === "X") return [];
  return [
    {
      pid,
      parent: Number(parent),
      group: Number(group),
      name: stat.slice(stat.indexOf("(") + 1, nameEnd),
      startedAt: `${BOOT}+${rest[16]}`,
      environment: () => readProc(`${pid}/environ`).split("\0"),
    },
  ];
}

function fromPs(...selection: string[]): ProcessRow[] {
  const columns = "pid=,ppid=,pgid=,state=,lstart=,command=";
  const { stdout, error } = spawnSync("/bin/ps", [...selection, "-Eww", "-o", columns], {
    encoding: "utf8",
    env: { NODE_ENV: process.env.NODE_ENV, LC_ALL: "C", TZ: "UTC" },
    maxBuffer: Infinity,
  });
  if (error) throw error;
  return stdout.split("\n").flatMap((line) => {
    const [, pid, parent, group, state, startedAt = "", command = ""] =
      /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S)\S*\s+(.{24})\s+(.*)$/.exec(line) ?? [];
    if (!pid || state === "Z") return [];
    const ids = { pid: Number(pid), parent: Number(parent), group: Number(group) };
    return { ...ids, name: "", startedAt, environment: () => command.split(" ") };
  });
}

/** Every living process. Zombies are dead. */
export function listProcesses(): ProcessRow[] {
  if (!HAS_PROC) return fromPs("-ax");
  return readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? fromProc(Number(name)) : []));
}

export function findProcess(pid: number): ProcessRow | undefined {
  return (HAS_PROC ? fromProc(pid) : fromPs("-p", String(pid)))[0];
}

/** `roots`, all that descends from them, and the groups that they lead. */
export function withDescendants(roots: ProcessRow[], rows: ProcessRow[]): ProcessRow[] {
  const members = new Set(roots);
  for (const member of members) {
    for (const row of rows) {
      if (row.parent === member.pid || row.group === member.pid) members.add(row);
    }
  }
  return [...members];
}
