import { runGit, type GitResult } from "./git";
import { inStore, type Repo } from "./repository";

const MAX_BYTES = 16_000_000;

/** The patch, without context, of the files in which a changed line matches `pattern`. */
export function searchPatch(
  repo: Repo,
  from: string,
  to: string,
  pattern: string,
): Promise<GitResult> {
  const args = ["diff-tree", "-r", "-p", "-U0", "--find-renames", `-G${pattern}`, from, to];
  return runGit(args, { ...inStore(repo), config: ["core.quotePath=false"], maxBytes: MAX_BYTES });
}
