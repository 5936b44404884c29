import type { Run } from "../run";
import { holds, newestMerge, type Addition } from "./addition";

export function additionTitle(run: Run, { kind, name, bases }: Addition): string {
  if (kind === "edit") return `Your edit (${name})`;
  const moved = run.proposal.repos.filter((repo) => repo.name in bases);
  const branches = new Set(moved.map(({ baseBranch }) => baseBranch ?? "HEAD"));
  return `The update from ${[...branches].join(" and ") || "the base"} (${name})`;
}

export function describeConflict(run: Run, addition: Addition): string {
  const paths = addition.conflict?.paths.map(({ path }) => path).join(", ");
  const fact = `${additionTitle(run, addition)} conflicts with the run in ${paths}.`;
  return [fact, addition.problem ?? []].flat().join(" ");
}

/** What `--json` prints for an addition. */
export interface AdditionStatus {
  name: string;
  kind: Addition["kind"];
  /** One that is `waiting` joins the result when its wave next merges. */
  state: "waiting" | "conflicted" | "checking" | "merged" | "dropped";
  commit: string | null;
  conflicts: string[];
  /** The node that resolved its conflict. */
  resolvedBy: string | null;
}

export function additionStatus(run: Run, addition: Addition): AdditionStatus {
  const { name, kind, state, change, conflict, resolution } = addition;
  const isMerged = holds(newestMerge(run).contents, addition);
  return {
    name,
    kind,
    state: state === "kept" || state === "due" ? (isMerged ? "merged" : "waiting") : state,
    commit: change?.heads[run.proposal.repos[0].name] ?? null,
    conflicts: conflict?.paths.map(({ path }) => path) ?? [],
    resolvedBy: resolution?.by ?? null,
  };
}
