import { spawn } from "node:child_process";
import { rm } from "node:fs/promises";

/** Follows no link. Some tools, such as Go, leave folders that must be made writable first. */
export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(async () => {
    const { execa } = await import("execa");
    await execa("chmod", ["-R", "u+rwX", folder], { reject: false });
    await remove();
  });
}

const REMOVE = 'rm -rf -- "$@" || { chmod -R u+rwX -- "$@"; rm -rf -- "$@"; }';

/** For large folders that nobody waits for. The removal outlives this process. */
export function removeAtLeisure(folders: string[]): void {
  if (folders.length === 0) return;
  spawn("/bin/sh", ["-c", REMOVE, "sh", ...folders], { cwd: "/", detached: true, stdio: "ignore" })
    .on("error", () => undefined)
    .unref();
}
