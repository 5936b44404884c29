import { includesPath } from "../../plan/outcome";
import { changedPaths } from "../../run/node-run";
import { nodeRun, type Run } from "../../run/run";
import type { ChangedFile } from "./files";
import { pathLabel } from "../node-names";

/** Says whether a file lies outside what `node` owns. A rename touches both of its paths. */
export function flagged(run: Run, node: string, file: ChangedFile): ChangedFile {
  const { outside, granted } = nodeRun(run, node);
  const paths = [file, { repo: file.repo, path: file.oldPath }];
  if (paths.some((path) => includesPath(outside, path))) return { ...file, flag: "outside" };
  return includesPath(granted, file) ? { ...file, flag: "granted" } : file;
}

/** For each file's label, the last of `nodes` whose change to it counts. */
export function lastWriters(run: Run, nodes: string[]): Map<string, string> {
  const kept = nodes.filter((node) => nodeRun(run, node).state !== "skipped");
  return new Map(
    kept.flatMap((node) =>
      changedPaths(nodeRun(run, node)).map((file) => [pathLabel(file), node] as const),
    ),
  );
}
