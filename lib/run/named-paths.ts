import { includesPath, pathKey, type RepoPath } from "../plan/outcome";
import { changedPaths, type NodeRun } from "./node-run";

/**
 * The files that a person means by `named`. A folder stands for the node's strays in it or, where
 * it has none, for all that the node changed there. Any other path stands for itself.
 */
export function filesNamed(record: NodeRun, named: RepoPath[]): RepoPath[] {
  const changed = changedPaths(record);
  const [strays, all] = [byFolder(record.outside), byFolder(changed)];
  const files = named.flatMap((one) => {
    if (includesPath(changed, one)) return one;
    const key = pathKey({ ...one, path: one.path.replace(/\/?(\*\*)?$/, "") });
    return strays.get(key) ?? all.get(key) ?? one;
  });
  return distinct(files);
}

/** Undoing half of a move would leave the file in neither place, or in both. */
export function withOtherHalves(record: NodeRun, files: RepoPath[]): RepoPath[] {
  const halves = movesOf(record).flatMap(({ from, to }) =>
    includesPath(files, from) || includesPath(files, to) ? [from, to] : [],
  );
  return distinct([...files, ...halves]);
}

export function movesOf({ work }: NodeRun): { from: RepoPath; to: RepoPath }[] {
  return work.flatMap(({ repo, changes }) =>
    changes.flatMap(({ path, movedFrom }) =>
      movedFrom === undefined ? [] : { from: { repo, path: movedFrom }, to: { repo, path } },
    ),
  );
}

/** A short way to name all of a node's strays. */
export function strayFolders({ outside }: NodeRun): RepoPath[] {
  return distinct(outside.map(({ repo, path }) => ({ repo, path: path.replace(/\/.*/s, "/") })));
}

function distinct(files: RepoPath[]): RepoPath[] {
  return [...new Map(files.map((file) => [pathKey(file), file])).values()];
}

function byFolder(files: RepoPath[]): Map<string, RepoPath[]> {
  const folders = new Map<string, RepoPath[]>();
  for (const file of files) {
    for (const { index } of file.path.matchAll(/^|\//g)) {
      const key = pathKey({ ...file, path: file.path.slice(0, index) });
      const inside = folders.get(key) ?? [];
      folders.set(key, inside);
      inside.push(file);
    }
  }
  return folders;
}
