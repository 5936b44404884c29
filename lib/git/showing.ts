// Lets a retried worker see the edits and updates that go on top of its wave's merge. In the files
// that it changes they become part of its work, and so are not made again there.
import type { Work } from "../plan/work";
import { mergeFrom } from "./additions";
import { commitTree, overlay, rawChanges, revertPaths, treeOf } from "./commits";
import type { Repo } from "./repository";

const MESSAGE = "Show what was added to the wave";

/** Where a node starts. Its commit's parent is `start`, and `from` is checked out. */
export interface Point {
  start: string;
  from: string;
  shown?: {
    /** `start`, without any of it. */
    beneath: string;
    /** For the commit of each addition, the files in which `from` holds it. */
    paths: Record<string, string[]>;
  };
}

export interface Shown {
  start: string;
  commit: string;
  /** The files in which the point holds it already. */
  held: string[];
}

/** A file in which one conflicts, say with another worker's lines, stays as it is. */
export async function showAdditions(
  repo: Repo,
  { start: beneath, from: own }: Point,
  additions: Shown[],
  conflicted: string[],
): Promise<Point> {
  const ownFiles = new Set((await rawChanges(repo, beneath, own)).map(({ path }) => path));
  const paths: Record<string, string[]> = {};
  let tip = own;
  for (const { start, commit, held } of additions) {
    const { tree, conflicts } = await mergeFrom(repo, { start, onto: tip, theirs: commit });
    const left = new Set([...conflicts, ...conflicted, ...held]);
    const all = await rawChanges(repo, tip, tree);
    // A rename would carry the worker's lines off to a file that is not its own.
    const moves = all.some(({ path, status }) => status === "D" && ownFiles.has(path));
    const changes = moves ? [] : all.filter(({ path }) => !left.has(path));
    paths[commit] = [...held, ...changes.map(({ path }) => path)];
    const shown = await overlay(repo, tip, changes);
    tip = await commitTree(repo, { tree: shown, parent: tip, message: MESSAGE });
  }

  const around = (await rawChanges(repo, own, tip)).filter(({ path }) => !ownFiles.has(path));
  const tree = await overlay(repo, beneath, around);
  const start = await commitTree(repo, { tree, parent: beneath, message: MESSAGE });
  const from = await commitTree(repo, {
    tree: await treeOf(repo, tip),
    parent: start,
    message: "Carry on from the earlier work",
  });
  return { start, from, shown: { beneath, paths } };
}

/** A node's one commit. Where it changed a file, its parent holds nothing that was only shown. */
export async function commitWork(
  repo: Repo,
  { start, shown }: Point,
  { tree, message }: { tree: string; message: string },
): Promise<Pick<Work, "start" | "commit" | "carries">> {
  if (!shown) return { start, commit: await commitTree(repo, { tree, parent: start, message }) };
  const changed = (await rawChanges(repo, start, tree)).map(({ path }) => path);
  const parent = await revertPaths(repo, {
    start: shown.beneath,
    commit: start,
    paths: changed,
    message: MESSAGE,
  });
  const own = new Set(changed);
  const carries = Object.entries(shown.paths).map(
    ([commit, paths]) => [commit, paths.filter((path) => own.has(path))] as const,
  );
  const commit = await commitTree(repo, { tree, parent, message });
  return { start: parent, commit, carries: Object.fromEntries(carries) };
}
