// A process puts up a notice and then reads the log, while a runner or a lander is in the log
// before it looks for notices, so at least one of the two sees the other.
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { isNamedAlive, ownName } from "../process/identity";
import { runFolder } from "./paths";

type Purpose = "retiring" | "preparing";

export const noticeFolder = (run: string, purpose: Purpose): string =>
  path.join(runFolder(run), purpose);

export async function underNotice<T>(
  run: string,
  purpose: Purpose,
  work: () => Promise<T>,
): Promise<T> {
  const file = path.join(noticeFolder(run, purpose), ownName());
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await writeFile(file, "");
  try {
    return await work();
  } finally {
    await rm(file, { force: true });
  }
}

/** With those that killed processes left. */
export function allNotices(run: string, purpose: Purpose): Promise<string[]> {
  return readdir(noticeFolder(run, purpose)).catch(() => []);
}

export async function liveNotices(run: string, purpose: Purpose): Promise<string[]> {
  return (await allNotices(run, purpose)).filter(isNamedAlive);
}
