import { realpathSync } from "node:fs";
import path from "node:path";

/** Whether `file` is `folder` or lies in it, going by their names alone. */
export function isWithin(folder: string, file: string): boolean {
  return file === folder || file.startsWith(path.join(folder, path.sep));
}

/** `file` without symlinks, as far as it exists. */
export function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    const folder = path.dirname(file);
    return folder === file ? file : path.join(realPath(folder), path.basename(file));
  }
}
