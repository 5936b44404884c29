import { chmodSync, lstatSync, readdirSync, rmSync, type Dirent } from "node:fs";
import path from "node:path";
import { setImmediate as pause } from "node:timers/promises";
import { EVERYWHERE } from "./written";

/** Folders that tools fill and can fill again. They are large, and hold nobody's work. */
export const CACHE_FOLDERS = new Set(["node_modules", "__pycache__", ".venv", ".gradle", ".next"]);

/** Git opens these wherever it finds them, and waits for ever if one is a pipe. */
const READ_BY_GIT = new Set([".gitignore", ".gitattributes", ".gitmodules"]);
const OWNER_ALL = 0o700;
const FOLDERS_BETWEEN_PAUSES = 500;

/** What a worktree holds that git may not list. */
export interface Unlisted {
  /** Each pipe, socket and `.git` below the top. Git does not clean those away either. */
  uncleaned: Buffer[];
  /** There is one of those, an empty folder or a cache. */
  isFound: boolean;
  /** Each folder that was met, with the permissions that it had. Git records none. */
  modes: Map<Buffer, number>;
}

/**
 * Git takes the files of a folder that it cannot enter for deleted, so such folders are opened
 * first. One that belongs to another user stays shut, and matters only if git then asks for it.
 * The same walk finds what git would not list.
 */
export async function makeReadable(dir: string, places = [EVERYWHERE]): Promise<Unlisted> {
  const unlisted: Unlisted = { uncleaned: [], isFound: false, modes: new Map() };
  const folders: Buffer[] = [];
  const meet = (file: Buffer, name: string, kind?: Kind): void => {
    if (!kind) return;
    const isFile = kind.isFile() || kind.isSymbolicLink();
    if (name === ".git" || !(isFile || kind.isDirectory())) unlisted.uncleaned.push(file);
    else if (!isFile && CACHE_FOLDERS.has(name)) unlisted.isFound = true;
    else if (!isFile) folders.push(file);
  };
  const meetAll = (folder: Buffer, entries: Dirent[]): void => {
    for (const entry of entries.filter((one) => !one.isFile() || one.name === ".git")) {
      meet(inside(folder, entry.name), entry.name, entry);
    }
  };

  const root = Buffer.from(dir);
  const top = open(root, unlisted.modes).filter(({ name }) => name !== ".git");
  for (const place of places) {
    const file = inside(root, place);
    if (place === EVERYWHERE) meetAll(root, top);
    else meet(file, path.basename(place), lstatSync(file, { throwIfNoEntry: false }));
  }
  for (const [count, folder] of folders.entries()) {
    const entries = open(folder, unlisted.modes);
    unlisted.isFound ||= entries.length === 0;
    meetAll(folder, entries);
    if ((count + 1) % FOLDERS_BETWEEN_PAUSES === 0) await pause();
  }
  return { ...unlisted, isFound: unlisted.isFound || unlisted.uncleaned.length > 0 };
}

type Kind = Pick<Dirent, "isDirectory" | "isFile" | "isSymbolicLink">;

function inside(folder: Buffer, name: string): Buffer {
  return Buffer.concat([folder, Buffer.from(`/${name}`, "latin1")]);
}

/** Synchronous, because a thread would cost more than the reading. */
function open(folder: Buffer, modes: Unlisted["modes"]): Dirent[] {
  let entries;
  try {
    const { mode } = lstatSync(folder);
    modes.set(folder, mode);
    if ((mode & OWNER_ALL) !== OWNER_ALL) chmodSync(folder, mode | OWNER_ALL);
    entries = readdirSync(folder, { withFileTypes: true, encoding: "latin1" });
  } catch {
    return [];
  }
  for (const entry of entries) {
    if (entry.isFIFO() && READ_BY_GIT.has(entry.name)) rmSync(inside(folder, entry.name));
  }
  return entries;
}
