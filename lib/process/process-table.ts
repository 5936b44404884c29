import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  name: string;
  startedAt: string;
  environment(): string;
}

const HAS_PROC = process.platform === "linux";

/** A process may end at any moment, and other users' are closed to us. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return "";
  }
}

function fromProc(pid: number): ProcessRow[] {
  const stat = readProc(pid, "stat");
  const nameEnd = stat.lastIndexOf(")");
  const [state, parent, group, ...rest] = stat.slice(nameEnd + 2).split(" ");
  if (!state || state === "Z" || state === "X") return [];
  return [
    {
      pid,
      parent: Number(parent),
      group: Number(group),
      name: stat.slice(stat.indexOf("(") + 1, nameEnd),
      startedAt: rest[16] ?? "",
      environment: () => readProc(pid, "environ"),
    },
  ];
}

function fromPs(): ProcessRow[] {
  const output = execFileSync("ps", ["-axEww", "-o", "pid=,ppid=,pgid=,state=,lstart=,command="], {
    encoding: "utf8",
    env: { ...process.env, PATH: "/bin:/usr/bin", LC_ALL: "C", TZ: "UTC" },
    maxBuffer: Infinity,
  });
  return output.split("\n").flatMap((line) => {
    const [, pid, parent, group, state, startedAt = "", command = ""] =
      /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S)\S*\s+(.{24})\s+(.*)$/.exec(line) ?? [];
    if (!pid || state === "Z") return [];
    const ids = { pid: Number(pid), parent: Number(parent), group: Number(group) };
    return { ...ids, name: "", startedAt, environment: () => command };
  });
}

/** Every living process. Zombies are dead. */
export function listProcesses(): ProcessRow[] {
  if (!HAS_PROC) return fromPs();
  return readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) ? fromProc(Number(name)) : []));
}

export function findProcess(pid: number): ProcessRow | undefined {
  return HAS_PROC ? fromProc(pid)[0] : fromPs().find((row) => row.pid === pid);
}
