// Any write, removal or move renews a change time. So one run of `find` says where a large worktree
// may differ from its checkout, and git need look only there.
import { execFile } from "node:child_process";
import { appendFileSync, lstatSync, mkdirSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

/** As a place, the whole worktree. It is the answer whenever change times cannot be relied on. */
export const EVERYWHERE = ".";

/** An index of this size lists about a thousand files. Git handles fewer in no time. */
const LARGE_INDEX_BYTES = 80_000;
const MAX_PLACES = 200;
/** File times advance in ticks of a few milliseconds. */
const TICK_MS = 2;
const MAX_TICKS = 8;
const CLOCK_TOLERANCE_MS = 5;

/** What is known of a worktree at the moment when it held just its commit. */
export interface Since {
  /** What lay in its top folder then, or has been staged there, as `latin1`. */
  top: string[];
  inode: number;
  clockOffset: number;
}

interface Folders {
  dir: string;
  auditDir: string;
}

const timesOf = ({ auditDir }: Folders): string => path.join(auditDir, "times");
const markOf = (tree: Folders): string => path.join(timesOf(tree), "mark");
/** Written just after the mark. A `find` or a disk that cannot tell them apart would miss others. */
const probeOf = (tree: Folders): string => path.join(timesOf(tree), "probe");

/** Changes when the clock is set, and when the machine sleeps or restarts. */
const clockOffset = (): number => Date.now() - Number(process.hrtime.bigint() / 1_000_000n);

const topOf = ({ dir }: Folders): string[] => readdirSync(dir, "latin1");

export function isLargeIndex(index: string): boolean {
  return (statSync(index, { throwIfNoEntry: false })?.size ?? 0) > LARGE_INDEX_BYTES;
}

/** For a worktree that has just been checked out, before anything else may write there. */
export async function markCheckedOut(tree: Folders): Promise<Since> {
  const since = { top: topOf(tree), inode: lstatSync(tree.dir).ino, clockOffset: clockOffset() };
  const write = (file: string): number => {
    appendFileSync(file, ".");
    return statSync(file).mtimeMs;
  };
  mkdirSync(timesOf(tree), { recursive: true });
  const marked = write(markOf(tree));
  for (let tick = 0; write(probeOf(tree)) <= marked && tick < MAX_TICKS; tick++) {
    await sleep(TICK_MS);
  }
  return since;
}

/** So that the removal of such a file shows, although it was not checked out. */
export function withStaged(since: Since, files: string[]): Since {
  const tops = files.map((file) => file.replace(/\/.*/s, ""));
  return { ...since, top: [...new Set([...since.top, ...tops])] };
}

/** The files and folders outside which nothing has been written or removed since the checkout. */
export async function writtenPlaces(tree: Folders, since: Since | undefined): Promise<string[]> {
  const places = since && (await findWritten(tree, since).catch(() => null));
  return places ? asArguments(places) : [EVERYWHERE];
}

/** Only a few plain names are sure to reach git unchanged. */
export function asArguments(places: string[]): string[] {
  const canName = places.length <= MAX_PLACES && places.every((name) => /^[ -~]+$/.test(name));
  return canName ? places : [EVERYWHERE];
}

async function findWritten(tree: Folders, since: Since): Promise<string[] | null> {
  if (Math.abs(clockOffset() - since.clockOffset) > CLOCK_TOLERANCE_MS) return null;
  if (lstatSync(tree.dir).ino !== since.inode) return null;

  // A folder that has gained or lost an entry is one place, and is not entered. The top one is.
  const newer = ["-mindepth", "1", "-cnewer", markOf(tree), "-print0", "-prune"];
  const options = { cwd: tree.dir, encoding: "latin1" } as const;
  const { stdout } = await promisify(execFile)("find", [timesOf(tree), ".", ...newer], options);
  const [probe, ...found] = stdout.split("\0").slice(0, -1);
  if (probe !== Buffer.from(probeOf(tree)).toString("latin1")) return null;

  const top = new Set(topOf(tree));
  const removed = since.top.filter((name) => !top.has(name));
  return [...found.map((name) => name.slice("./".length)), ...removed].filter(
    (name) => name !== ".git",
  );
}
