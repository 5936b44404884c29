import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { runGit } from "./git";

/** `merge-file` exits with the number of conflicts, up to this many. */
const CONFLICT_EXITS = Array.from({ length: 127 }, (_, index) => index + 1);

/** Both sets of changes to `base`. Where they clash, git's markers stand around the two. */
export async function mergeText(mine: string, base: string, theirs: string): Promise<string> {
  const cwd = await mkdtemp(path.join(tmpdir(), "wavegate-merge-"));
  try {
    const sides = Object.entries({ "your edits": mine, before: base, "the new version": theirs });
    for (const [name, text] of sides)
      await writeFile(path.join(cwd, name), text.replaceAll("\r\n", "\n"));
    const args = ["merge-file", "-p", ...sides.map(([name]) => name)];
    const { stdout } = await runGit(args, { cwd, allow: CONFLICT_EXITS });
    return theirs.includes("\r\n") ? stdout.replaceAll("\n", "\r\n") : stdout;
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
