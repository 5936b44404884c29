import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { setImmediate as pause } from "node:timers/promises";
import { hashOf } from "../../text/hash";

const FILES_BETWEEN_PAUSES = 5_000;
const MAX_TEXT_BYTES = 2_000_000;

export function digest(value: unknown): string {
  return hashOf(JSON.stringify(value)).slice(0, 32);
}

export function statsOf(file: string): Stats | undefined {
  try {
    return lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Empty unless it is a plain file of a sensible size. */
export function readText(file: string): string {
  const stats = statsOf(file);
  return stats?.isFile() && stats.size <= MAX_TEXT_BYTES ? readFileSync(file, "utf8") : "";
}

/** No write leaves this as it was: a program can set a file's other times, but not this one. */
const stamp = (stats: Stats): string => `${stats.ino}:${stats.size}:${stats.mode}:${stats.ctimeMs}`;

export function stampOf(file: string): string {
  const stats = statsOf(file);
  return stats ? stamp(stats) : "absent";
}

/**
 * A stamp of everything in `root`, which holds when a folder is moved. It follows no link. Where
 * something is missing or cannot be read, it is `null`.
 */
export async function stampAll(
  root: string,
  visit?: (file: string, stats: Stats) => void,
): Promise<string | null> {
  const hash = createHash("sha256");
  const files = [root];
  try {
    for (const [count, file] of files.entries()) {
      const stats = lstatSync(file);
      const isFolder = stats.isDirectory();
      hash.update(`${file.slice(root.length)}\0${isFolder ? stats.mode : stamp(stats)}\0`);
      if (isFolder) for (const name of readdirSync(file)) files.push(`${file}/${name}`);
      visit?.(file, stats);
      if ((count + 1) % FILES_BETWEEN_PAUSES === 0) await pause();
    }
  } catch {
    return null;
  }
  return hash.digest("hex");
}
