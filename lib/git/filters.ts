import { existsSync, readdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { isOn, ownGitDir, readSettings } from "./checkout-config";
import { runGit } from "./git";
import type { Repo } from "./repository";

/** LFS is among them because it finds the user's objects by itself, as git does. */
const GITS_OWN =
  /^(branches|hooks|info|lfs|logs|lost-found|modules|objects|refs|reftable|remotes|rr-cache|sequencer|worktrees|(rebase|fsmonitor|wavegate)-.*)$/;

/** Filters such as git-crypt's keep their keys in a folder of their own inside the git folder. */
export function shareFilterState(repo: Repo, gitDir: string): void {
  for (const source of new Set([ownGitDir(repo), repo.gitDir])) {
    for (const entry of readdirSync(source, { withFileTypes: true })) {
      const link = path.join(gitDir, entry.name);
      if (!entry.isDirectory() || GITS_OWN.test(entry.name) || existsSync(link)) continue;
      symlinkSync(path.join(source, entry.name), link);
    }
  }
}

/** A filter without which git refuses to check out some of the files, and whose program is gone. */
export async function findMissingFilter(
  repo: Repo,
): Promise<{ filter: string; program: string } | null> {
  const settings = await readSettings(repo.dir);
  const commands = new Map(settings.map(({ key, value }) => [key, value]));
  for (const [key, command] of commands) {
    const filter = /^filter\.([\w-]+)\.(process|smudge)$/.exec(key)?.[1];
    // Anything but a plain first word is for the shell to understand.
    const program = /^"?([\w./-]+)"?( |$)/.exec(command)?.[1];
    if (!filter || !program || !isOn(settings, `filter.${filter}.required`)) continue;
    if (await isInstalled(program, repo.dir)) continue;
    const { stdout } = await runGit(["ls-files", "--", `:(attr:filter=${filter})`], {
      cwd: repo.dir,
      env: { GIT_LITERAL_PATHSPECS: "0" },
    });
    if (stdout) return { filter, program };
  }
  return null;
}

async function isInstalled(program: string, cwd: string): Promise<boolean> {
  const { execa } = await import("execa");
  const ask = ["-c", 'command -v "$1"', "sh", program];
  return (await execa("/bin/sh", ask, { cwd, reject: false })).exitCode === 0;
}
