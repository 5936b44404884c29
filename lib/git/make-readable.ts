import { chmodSync, lstatSync, readdirSync, rmSync } from "node:fs";
import { setImmediate as pause } from "node:timers/promises";

/** Folders that tools fill and can fill again. They are large, and hold nobody's work. */
export const CACHE_FOLDERS = new Set(["node_modules", "__pycache__", ".venv", ".gradle", ".next"]);

/** Git opens these wherever it finds them, and waits for ever if one is a pipe. */
const READ_BY_GIT = new Set([".gitignore", ".gitattributes", ".gitmodules"]);
const OWNER_ALL = 0o700;
const FOLDERS_BETWEEN_PAUSES = 500;

/**
 * Git takes the files of a folder that it cannot enter for deleted, so such folders are opened
 * first. One that belongs to another user stays shut, and matters only if git then asks for it.
 * Returns each `.git` below the top, which git neither lists nor cleans away beside tracked files.
 */
export async function makeReadable(root: Buffer): Promise<Buffer[]> {
  const folders = [root];
  const nested: Buffer[] = [];
  for (const [count, folder] of folders.entries()) {
    for (const inner of open(folder, count > 0 ? nested : [])) folders.push(inner);
    if ((count + 1) % FOLDERS_BETWEEN_PAUSES === 0) await pause();
  }
  return nested;
}

/** Returns its folders. Synchronous, because a thread would cost more than the reading. */
function open(folder: Buffer, gitFolders: Buffer[]): Buffer[] {
  let entries;
  try {
    const { mode } = lstatSync(folder);
    if ((mode & OWNER_ALL) !== OWNER_ALL) chmodSync(folder, mode | OWNER_ALL);
    entries = readdirSync(folder, { withFileTypes: true, encoding: "latin1" });
  } catch {
    return [];
  }
  const inside = (name: string): Buffer =>
    Buffer.concat([folder, Buffer.from(`/${name}`, "latin1")]);
  for (const entry of entries) {
    if (entry.isFIFO() && READ_BY_GIT.has(entry.name)) rmSync(inside(entry.name));
    if (entry.name === ".git") gitFolders.push(inside(entry.name));
  }
  const folders = entries.filter(
    (entry) => entry.isDirectory() && entry.name !== ".git" && !CACHE_FOLDERS.has(entry.name),
  );
  return folders.map(({ name }) => inside(name));
}
