// On macOS, `ps` hides the environment of Apple's own programs, /bin/sh among them, so a tag does
// not find them. There, what a command starts is noted down while its ancestry still shows.
import {
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { keyOf, type ProcessId } from "./identity";
import { listProcesses, withDescendants } from "./process-table";

const LOOK_EVERY_MS = 1_000;

interface Sightings {
  tags: string;
  /** Each process by its id and start time. */
  seen: string[];
}

/** On disk, because the reaper and a later runner need them after this process has died. */
const folder = (): string => path.join(tmpdir(), `wavegate-processes-${process.getuid?.()}`);

const followed = new Map<string, Sightings>();
let timer: NodeJS.Timeout | undefined;

function save(name: string, sightings: Sightings): void {
  const file = path.join(folder(), name);
  try {
    mkdirSync(folder(), { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.new`, JSON.stringify(sightings));
    renameSync(`${file}.new`, file);
  } catch {
    // Its group and its tag still find most of a command's processes.
  }
}

/** One listing serves all commands. */
export function lookAround(): void {
  const rows = listProcesses();
  for (const [name, sightings] of followed) {
    const roots = rows.filter((row) => sightings.seen.includes(keyOf(row)));
    const seen = withDescendants(roots, rows).map(keyOf);
    if (seen.join() === sightings.seen.join()) continue;
    sightings.seen = seen;
    save(name, sightings);
  }
}

/** Notes what `leader` starts, until the function that is returned is called. */
export function followProcesses(name: string, tags: string, leader: ProcessId): () => void {
  const sightings = { tags, seen: [keyOf(leader)] };
  followed.set(name, sightings);
  save(name, sightings);
  timer ??= setInterval(lookAround, LOOK_EVERY_MS).unref();
  return () => {
    followed.delete(name);
    rmSync(path.join(folder(), name), { force: true });
    if (followed.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
}

/** What was seen of the commands that carry `tag`, and the files that say so. */
export function sightingsOf(tag: string): { seen: string[]; file: string }[] {
  const read = (name: string): { seen: string[]; file: string }[] => {
    const file = path.join(folder(), name);
    try {
      const { tags, seen } = JSON.parse(readFileSync(file, "utf8")) as Sightings;
      return tags.includes(`[${tag}]`) ? [{ seen, file }] : [];
    } catch {
      // Its command has just ended.
      return [];
    }
  };
  const stats = lstatSync(folder(), { throwIfNoEntry: false });
  // Another user's notes must not choose what is ended.
  return stats?.isDirectory() && stats.uid === process.getuid?.()
    ? readdirSync(folder()).flatMap(read)
    : [];
}
