import * as z from "zod";
import { plural } from "../text/plural";

const NAMED_PATHS = 8;

/** Stands for a node where the worktree was a person's. */
export const WORKSPACE = "(workspace)";

/** Something that a worktree held besides the work that merges, and where it is now. */
export const savedSchema = z.object({
  /**
   * `edits` came after the work was recorded, `commits` are on another branch or on none, `ignored`
   * files are hidden from git or were copied in, and a `worktree` is kept whole since it could not
   * be read. Files `beside` it were written to `..`, and `index` changes were made to no file.
   */
  kind: z.enum(["edits", "commits", "stash", "ignored", "worktree", "beside", "index"]),
  repo: z.string(),
  /** Whose worktree it was. Absent for one in which checks ran, or that was prepared ahead. */
  node: z.string().optional(),
  /** Its `ref` is then in that submodule's repository. */
  submodule: z.string().optional(),
  branch: z.string().optional(),
  paths: z.array(z.string()),
  ref: z.string().optional(),
  /** For what does not belong in git. With neither this nor a ref, it is only named. */
  folder: z.string().optional(),
  reason: z.string().optional(),
});
export type Saved = z.infer<typeof savedSchema>;

/** The same thing is found again each time that its worktree is looked at. */
export function notYetKnown(known: readonly Saved[], found: readonly Saved[]): Saved[] {
  const keyOf = ({ repo, submodule, node, ref, folder, paths }: Saved): string =>
    JSON.stringify([repo, submodule, node, ref ?? folder ?? paths]);
  const keys = new Set(known.map(keyOf));
  return found.filter((item) => !keys.has(keyOf(item)) && keys.add(keyOf(item)));
}

/** What it is, without where it is now. */
export function nameSaved(item: Saved): string {
  const { node, submodule, branch, reason } = item;
  const own = node === WORKSPACE ? "your workspace" : `${node}'s worktree`;
  const worktree = node === undefined ? "a worktree that no worker held" : own;
  const place = submodule ? `the submodule ${submodule} of ${worktree}` : worktree;
  const more = item.paths.length - NAMED_PATHS;
  const paths =
    item.paths.slice(0, NAMED_PATHS).join(", ") + (more > 0 ? ` and ${plural(more, "other")}` : "");
  const what = {
    edits: `Edits in ${place}: ${paths}.`,
    commits: `Commits ${branch ? `on the branch ${branch}` : "on no branch"} in ${place}.`,
    stash: `A stash in ${place}.`,
    ignored: `Ignored or copied files in ${place}: ${paths}.`,
    beside: `Files beside ${place}: ${paths}.`,
    index: `Changes to git's index alone, such as untracking or a mode, in ${place}: ${paths}.`,
    worktree: `All of ${place}, which git could not take in.`,
  }[item.kind];
  return reason ? `${what} ${reason.replace(/\.?$/, ".")}` : what;
}

export function describeSaved(item: Saved): string {
  const { ref, folder } = item;
  return `${nameSaved(item)} ${ref ? `Kept as ${ref}` : folder ? `Kept in ${folder}` : "Not kept."}`;
}
