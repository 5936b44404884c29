import { includesPath } from "../../plan/outcome";
import { nodeRun, rivalsOf, runStages, type Run } from "../../run/run";
import { allOf } from "../../text/list";
import { pathLabel } from "../node-names";
import type { ChangedFile } from "./files";
import type { ChangeGroup } from "./gate";
import type { WorkerView } from "./workers";

/** Says whether a file lies outside what `node` owns. A rename touches both of its paths. */
export function flagged(run: Run, node: string, file: ChangedFile): ChangedFile {
  const { outside, granted, claimed } = nodeRun(run, node);
  const paths = [file, { repo: file.repo, path: file.oldPath }];
  if (paths.some((path) => includesPath(outside, path))) return { ...file, flag: "outside" };
  if (includesPath(claimed, file)) return { ...file, flag: "claimed" };
  return includesPath(granted, file) ? { ...file, flag: "granted" } : file;
}

/** For each file's label, the workers whose change to it counts, up to the node `last`. */
function writersOfFiles(run: Run, last?: string): Map<string, string[]> {
  const writers = new Map<string, string[]>();
  for (const { id } of runStages(run).flatMap(({ nodes, merges }) => (merges ? nodes : []))) {
    const { state, work } = nodeRun(run, id);
    for (const { repo, changes } of state === "skipped" ? [] : work) {
      for (const { path, movedFrom } of changes) {
        const before = writers.get(pathLabel({ repo, path: movedFrom ?? path })) ?? [];
        writers.set(pathLabel({ repo, path }), [...before.filter((other) => other !== id), id]);
      }
    }
    if (id === last) break;
  }
  return writers;
}

/** With `node`, the files are of its own commit, which holds no later work. */
export function withAuthors(run: Run, files: ChangedFile[], node?: string): ChangedFile[] {
  const writers = writersOfFiles(run, node);
  // Only earlier stages lie beneath it. A rival's change to the same file is a stray.
  const rivals = node === undefined ? [] : rivalsOf(run, node).map(({ id }) => id);
  return files.map((file) => {
    const all = writers.get(file.label) ?? [];
    const others = all.filter((id) => id !== node && !rivals.includes(id));
    return { ...file, authors: node === undefined ? others : [...others, node] };
  });
}

/** Shares out a diff between two merges. A file that several workers changed is none's alone. */
export function attribute(run: Run, workers: WorkerView[], diff: ChangedFile[]): ChangeGroup[] {
  const groups = new Map<string, ChangeGroup>(
    workers.map((worker) => [JSON.stringify([worker.id]), { worker, files: [] }]),
  );
  for (const file of withAuthors(run, diff)) {
    const authors = file.authors?.filter((id) => workers.some((one) => one.id === id)) ?? [];
    const title = authors.length > 0 ? `Changed by ${allOf(authors)}` : titleForNoWorker(run, file);
    const key = JSON.stringify(authors.length > 0 ? authors : title);
    const group = groups.get(key) ?? { worker: null, title, files: [] };
    group.files.push(
      authors.reduce((shown, id) => flagged(run, id, shown), { ...file, authors } as ChangedFile),
    );
    groups.set(key, group);
  }
  return [...groups.values()];
}

function titleForNoWorker({ contents, proposal }: Run, { path }: ChangedFile): string {
  const byHand = contents.additions?.some(({ kind, resolution }) => kind === "edit" || resolution);
  const { file: list = "", committed } = proposal.plan.taskList ?? {};
  const isSummary = list.endsWith("/") && path.startsWith(list) && path.endsWith("SUMMARY.md");
  if (committed && (path === list || isSummary))
    return byHand ? "Marked as done by Wavegate, or changed by you" : "Marked as done by Wavegate";
  if (!byHand) return "Rewritten by the fixing checks";
  const hasFixers = proposal.plan.checks.some(({ fix }) => fix);
  return hasFixers ? "Changed by you, or by the fixing checks" : "Changed by you";
}

export function markRevised(groups: ChangeGroup[], revised: ChangedFile[]): ChangeGroup[] {
  const labels = new Set(revised.map(({ label }) => label));
  const mark = (file: ChangedFile): ChangedFile =>
    labels.has(file.label) ? { flag: "revised", ...file } : file;
  return groups.map((group) => ({ ...group, files: group.files.map(mark) }));
}
