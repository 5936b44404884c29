// Any write, removal or move renews a change time. So one run of `find` says where a large worktree
// may differ from its first checkout, and git need look only there. The mark is never moved,
// since that would hide whatever had slipped in by then.
import { execFile } from "node:child_process";
import { lstatSync, mkdirSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { diskTime, diskTimeAfter } from "./disk-clock";
import { pathBytes } from "./raw-path";

/** As a place, the whole worktree. It is the answer whenever change times cannot be relied on. */
export const EVERYWHERE = ".";

/** An index of this size lists about a thousand files. Git handles fewer in no time. */
const LARGE_INDEX_BYTES = 80_000;
const MAX_PLACES = 200;
const CLOCK_TOLERANCE_MS = 5;

/** What is known of a worktree from the moment when it was made. */
export interface Since {
  /** Each name in its top folder, as `latin1`, with its inode. One that came later has none. */
  top: [name: string, inode: number | null][];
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

function topOf({ dir }: Folders): Since["top"] {
  const inodeOf = (name: string): number | null =>
    lstatSync(pathBytes(dir, name), {
      throwIfNoEntry: false,
    })?.ino ?? null;
  return readdirSync(dir, "latin1").map((name) => [name, inodeOf(name)]);
}

export function isLargeIndex(index: string): boolean {
  return (statSync(index, { throwIfNoEntry: false })?.size ?? 0) > LARGE_INDEX_BYTES;
}

/** For a worktree that has just been made, before anything else may write there. */
export async function markCheckedOut(tree: Folders): Promise<Since> {
  const since = { top: topOf(tree), clockOffset: clockOffset() };
  mkdirSync(timesOf(tree), { recursive: true });
  await diskTimeAfter(probeOf(tree), diskTime(markOf(tree)));
  return since;
}

/** For files that enter the index later, so that their removal from the top folder shows too. */
export function withFiles(since: Since, files: string[]): Since {
  const later = files.map((file) => [file.replace(/\/.*/s, ""), null] as const);
  return { ...since, top: [...new Map([...later, ...since.top])] };
}

/** The files and folders outside which nothing has been written or removed since the mark. */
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

  // A folder that has gained or lost an entry is one place, and is not entered. The top one is.
  const newer = ["-mindepth", "1", "-cnewer", markOf(tree), "-print0", "-prune"];
  const options = { cwd: tree.dir, encoding: "latin1" } as const;
  const { stdout } = await promisify(execFile)("find", [timesOf(tree), ".", ...newer], options);
  const [probe, ...found] = stdout.split("\0").slice(0, -1);
  if (probe !== Buffer.from(probeOf(tree)).toString("latin1")) return null;

  const [then, now] = [new Map(since.top), new Map(topOf(tree))];
  const replaced = [...then.keys(), ...now.keys()].filter(
    (name) => then.get(name) !== now.get(name),
  );
  const places = new Set([...found.map((name) => name.slice("./".length)), ...replaced]);
  places.delete(".git");
  return [...places];
}
