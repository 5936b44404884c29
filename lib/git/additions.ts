// Puts a person's edit, or a moved base, on top of a result. No checkout is touched.
import { overlay, rawChanges, treeOf, withTree, writeCommit } from "./commits";
import { git } from "./git";
import { transplant } from "./land";
import { filesWithMarkers, mergeTrees, MOVED_ASIDE } from "./merge";
import { messagesBetween } from "./own-message";
import { inStore, isAncestor, readFileAt, type Repo } from "./repository";

const MARKER = /^(<{7,}|\|{7,}|={7}|>{7,})( |\r?$)/gm;

/** With conflicts, `commit` holds their markers. `theirs` is the side that was brought in. */
export interface Applied {
  commit: string;
  conflicts: string[];
  theirs: string;
}

/** Merges `theirs` into `onto` as if both came from `start`, whatever their history says. */
export async function mergeFrom(
  repo: Repo,
  sides: { start: string; onto: string; theirs: string },
): Promise<{ tree: string; conflicts: string[] }> {
  const side = (commit: string): Promise<string> =>
    writeCommit(repo, `${commit}^{tree}`, [sides.start], "Merge side");
  return merge(repo, await side(sides.onto), await side(sides.theirs));
}

async function merge(
  repo: Repo,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts: string[] }> {
  const { tree, conflicts } = await mergeTrees(repo, ours, theirs);
  const paths = (conflicts ?? []).flatMap((path) => [path.replace(MOVED_ASIDE, ""), path]);
  return { tree, conflicts: [...new Set(paths)] };
}

/** `onto` with the base branch's commit `base`. `known` is the one that it was built on. */
export async function mergeBase(
  repo: Repo,
  { onto, known, base, message }: { onto: string; known: string; base: string; message: string },
): Promise<Applied> {
  const clean = (commit: string): Applied => ({ commit, conflicts: [], theirs: base });
  if (onto === known) return clean(base);
  if (await isAncestor(repo, known, base)) {
    if (await isAncestor(repo, base, onto)) return clean(onto);
    if (await isAncestor(repo, onto, base)) return clean(base);
    const { tree, conflicts } = await merge(repo, onto, base);
    return { ...clean(await writeCommit(repo, tree, [onto, base], message)), conflicts };
  }
  // The branch was rebased or squashed, so a merge would bring back commits that its owner removed.
  const moved = await transplant(repo, base, known, onto);
  if ("commit" in moved) return clean(moved.commit);
  const { tree, conflicts } = await mergeFrom(repo, { start: known, onto, theirs: base });
  const own = await messagesBetween(repo, known, onto);
  return { ...clean(await writeCommit(repo, tree, [base], own ?? message)), conflicts };
}

/**
 * Makes the change from `start` to `commit` again on `onto`. A resolution is part of the change.
 * The `held` files of `onto` have it already, and stay as they are.
 */
export async function reapply(
  repo: Repo,
  { onto, start, commit, base }: { onto: string; start: string; commit: string; base?: string },
  held: string[] = [],
): Promise<Applied> {
  const clean = (made: string): Applied => ({ commit: made, conflicts: [], theirs: commit });
  if (start === onto) return clean(commit);
  if (start === commit) return clean(onto);
  const whole = await mergeFrom(repo, { start, onto, theirs: commit });
  const left = new Set(held);
  const conflicts = whole.conflicts.filter((path) => !left.has(path));
  const rest = async (): Promise<string> => {
    const changes = await rawChanges(repo, onto, whole.tree);
    return overlay(
      repo,
      onto,
      changes.filter(({ path }) => !left.has(path)),
    );
  };
  const tree = held.length > 0 ? await rest() : whole.tree;
  const merged = base && !(await isAncestor(repo, base, onto)) ? [base] : [];
  const isNothing = merged.length === 0 && tree === (await treeOf(repo, onto));
  if (isNothing && conflicts.length === 0) return clean(onto);

  const isRebased = merged.length > 0 && !(await isAncestor(repo, start, commit));
  const parents = isRebased ? merged : [onto, ...merged];
  const message = await messagesBetween(repo, start, commit, base);
  return { ...clean(await writeCommit(repo, tree, parents, message ?? "Edit by hand")), conflicts };
}

/** `marked` with the files of `resolved`, so that no commit with markers enters the history. */
export async function takeResolution(
  repo: Repo,
  conflict: { start: string; marked: string; theirs: string; paths: string[] },
  resolved: string,
): Promise<Applied> {
  const { start, marked, theirs, paths } = conflict;
  const commit = paths.length > 0 ? await withTree(repo, marked, `${resolved}^{tree}`) : resolved;

  const count = async (at: string, path: string): Promise<number> =>
    (await readFileAt(repo, at, path))?.match(MARKER)?.length ?? 0;
  const left = new Set(await filesWithMarkers(repo, start, commit));
  for (const path of paths) {
    // A heading's underline looks like a marker, and so does a text about markers.
    const before = (await count(start, path)) + (await count(theirs, path));
    if ((await count(commit, path)) > before) left.add(path);
  }
  return { commit, conflicts: [...left], theirs };
}

/** The commits that `tip` has and `head` lacks. */
export async function countAhead(repo: Repo, tip: string, head: string): Promise<number> {
  return Number(await git(["rev-list", "--count", tip, `^${head}`], inStore(repo)));
}
