import { foldPath } from "../plan/scope";
import { overlay, rawChanges, writeCommit } from "./commits";
import { runGit } from "./git";
import { describeCommit, inStore, type Repo } from "./repository";
import { stackDisjoint } from "./stack";

/** One node's work: a single commit on top of `start`. */
export interface Piece {
  id: string;
  start: string;
  commit: string;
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
 * commit, which is how finished work is carried over when what lies beneath it is redone.
 */
export async function replay(
  repo: Repo,
  onto: string,
  pieces: Piece[],
  { preferPiece = false } = {},
): Promise<{ commit: string } | { conflict: { id: string; paths: string[] } }> {
  const changing = pieces.filter((piece) => piece.start !== piece.commit);
  const stacked = await stackDisjoint(repo, onto, changing);
  if (stacked) return { commit: stacked };

  const spellings = new Map<string, string>();
  let current = onto;

  for (const { id, start, commit } of changing) {
    const [changes, message] = await Promise.all([
      rawChanges(repo, start, commit),
      describeCommit(repo, commit, "%B"),
    ]);
    // Git merges `Readme` and `README` without a word, but many disks can hold only one of them.
    const added = changes.filter(({ status }) => status === "A").map(({ path }) => path);
    const twins = added.filter((path) => (spellings.get(foldPath(path)) ?? path) !== path);
    if (twins.length > 0 && !preferPiece) return { conflict: { id, paths: twins } };
    added.forEach((path) => spellings.set(foldPath(path), path));

    if (start === current) {
      current = commit;
      continue;
    }
    // Git before 2.40 cannot be told the merge base, so both sides are given the same parent.
    const ours = await writeCommit(repo, `${current}^{tree}`, [start], "Merge side");
    const { tree, conflicts } = await mergeTrees(repo, ours, commit);
    if (conflicts && !preferPiece) return { conflict: { id, paths: conflicts } };
    const merged = conflicts ? await overlay(repo, current, changes) : tree;
    current = await writeCommit(repo, merged, [current], message);
  }
  return { commit: current };
}
