import { foldPath } from "../plan/scope";
import { overlay, rawChanges, writeCommit, type RawChange } from "./commits";
import { gitFields, runGit } from "./git";
import { describeCommit, inStore, type Repo } from "./repository";
import { stackDisjoint, type Piece } from "./stack";

/** Git renames a file that is in a folder's way to `name~commit`. */
export const MOVED_ASIDE = /~[0-9a-f]{40,}$/;

export interface Replayed {
  commit: string;
  conflicted: string[];
}

/** Merges two commits without touching any checkout. */
export async function mergeTrees(
  repo: Repo,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts: string[] | null }> {
  const args = ["merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", ours, theirs];
  // Otherwise one owner's renamed folder would carry off another owner's new file.
  const config = ["merge.directoryRenames=false"];
  const { stdout, exit } = await runGit(args, { ...inStore(repo), config, allow: [1] });
  const [tree = "", ...paths] = stdout.split("\0").filter(Boolean);
  return { tree, conflicts: exit === 0 ? null : paths };
}

/**
 * Applies each piece's change on top of `onto`, one commit each. A piece may have started from any
 * commit, which is how finished work is carried over when what lies beneath it is redone. With
 * `leaveConflicts` it goes on past a conflict, so that a worker can resolve it.
 */
export async function replay(
  repo: Repo,
  onto: string,
  pieces: Piece[],
  { leaveConflicts = false } = {},
): Promise<Replayed | { conflict: { id: string; paths: string[] } }> {
  const changing = pieces.filter((piece) => piece.start !== piece.commit);
  const stacked = await stackDisjoint(repo, onto, changing);
  if (stacked) return { commit: stacked, conflicted: [] };

  const spellings = new Map<string, string>();
  const conflicted: string[] = [];
  let current = onto;

  for (const { id, start, commit } of changing) {
    const [changes, message] = await Promise.all([
      rawChanges(repo, start, commit),
      describeCommit(repo, commit, "%B"),
    ]);
    // Git merges `Readme` and `README` without a word, but many disks can hold only one of them.
    const added = changes.filter(({ status }) => status === "A").map(({ path }) => path);
    const twins = added.filter((path) => (spellings.get(foldPath(path)) ?? path) !== path);
    if (twins.length > 0 && !leaveConflicts) return { conflict: { id, paths: twins } };
    added.forEach((path) => spellings.set(foldPath(path), path));

    if (start === current) {
      current = commit;
      continue;
    }
    // Git before 2.40 cannot be told the merge base, so both sides are given the same parent.
    const ours = await writeCommit(repo, `${current}^{tree}`, [start], "Merge side");
    const { tree, conflicts } = await mergeTrees(repo, ours, commit);
    if (conflicts && !leaveConflicts) return { conflict: { id, paths: conflicts } };
    const paths = conflicts?.map((path) => path.replace(MOVED_ASIDE, ""));
    conflicted.push(...(paths ?? []));
    const merged = paths ? await withBothSides(repo, { current, tree, paths, changes }) : tree;
    current = await writeCommit(repo, merged, [current], message);
  }
  return { commit: current, conflicted };
}

/** Git's merge, but with the piece's own version of each conflicting file that has no markers. */
async function withBothSides(
  repo: Repo,
  merge: { current: string; tree: string; paths: string[]; changes: RawChange[] },
): Promise<string> {
  const { current, tree, paths, changes } = merge;
  const marked = await filesWithMarkers(repo, current, tree);
  const isUnmarked = ({ path }: RawChange): boolean =>
    paths.includes(path.replace(MOVED_ASIDE, "")) && !marked.includes(path);
  const merged = (await rawChanges(repo, current, tree)).filter((change) => !isUnmarked(change));
  return overlay(repo, current, [...merged, ...changes.filter(isUnmarked)]);
}

/** Markers from `replay` name a commit in full, which tells them from a file that quotes some. */
export function filesWithMarkers(repo: Repo, from: string, to: string): Promise<string[]> {
  const args = ["diff-tree", "-r", "-z", "--name-only", "-G^(<{7,}|>{7,}) [0-9a-f]{40}"];
  return gitFields([...args, from, to], inStore(repo));
}
