import { includesPath } from "../../plan/outcome";
import { changedPaths } from "../../run/node-run";
import { nodeRun, type Run } from "../../run/run";
import { pathLabel } from "../node-names";
import type { ChangedFile } from "./files";
import type { ChangeGroup } from "./gate";
import type { WorkerView } from "./workers";

/** Says whether a file lies outside what `node` owns. A rename touches both of its paths. */
export function flagged(run: Run, node: string, file: ChangedFile): ChangedFile {
  const { outside, granted } = nodeRun(run, node);
  const paths = [file, { repo: file.repo, path: file.oldPath }];
  if (paths.some((path) => includesPath(outside, path))) return { ...file, flag: "outside" };
  return includesPath(granted, file) ? { ...file, flag: "granted" } : file;
}

/** For each file's label, the last of `workers` whose change to it counts. */
export function lastWriters(run: Run, workers: WorkerView[]): Map<string, string> {
  const kept = workers.filter(({ state }) => state !== "skipped");
  return new Map(
    kept.flatMap(({ id }) =>
      changedPaths(nodeRun(run, id)).map((file) => [pathLabel(file), id] as const),
    ),
  );
}

/** Shares out a diff between two merges, each file to the worker that last changed it. */
export function attribute(run: Run, workers: WorkerView[], files: ChangedFile[]): ChangeGroup[] {
  const writers = lastWriters(run, workers);
  const groups = workers.map((worker) => ({
    worker,
    files: files
      .filter(({ label }) => writers.get(label) === worker.id)
      .map((file) => flagged(run, worker.id, file)),
  }));
  const unowned = files.filter(({ label }) => !writers.has(label));
  return unowned.length > 0
    ? [...groups, { worker: null, title: "Rewritten by the fixing checks", files: unowned }]
    : groups;
}

export function markRevised(groups: ChangeGroup[], revised: ChangedFile[]): ChangeGroup[] {
  const labels = new Set(revised.map(({ label }) => label));
  const mark = (file: ChangedFile): ChangedFile =>
    labels.has(file.label) ? { flag: "revised", ...file } : file;
  return groups.map((group) => ({ ...group, files: group.files.map(mark) }));
}
