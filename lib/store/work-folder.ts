import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, rename } from "node:fs/promises";
import path from "node:path";
import { trashFolder, workFolder } from "./paths";

/** Takes a run's worktrees out of use in one step. Their work must be under refs by now. */
export async function retireWorktrees(run: string): Promise<void> {
  if (!existsSync(workFolder(run))) return;
  await mkdir(trashFolder(), { recursive: true, mode: 0o700 });
  await rename(workFolder(run), path.join(trashFolder(), randomUUID()));
}

/** What can be deleted. The trash itself must stay: another run may be moving worktrees into it. */
export async function retiredFolders(): Promise<string[]> {
  const names = await readdir(trashFolder()).catch(() => []);
  return names.map((name) => path.join(trashFolder(), name));
}
