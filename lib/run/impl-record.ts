import { SCAFFOLD_STEP } from "../plan/gates";
import type { ImplRecord } from "../plan/report";
import { wavesOf } from "../plan/waves";
import type { FileChange } from "../plan/work";
import { latestOutcome, type NodeRun } from "./node-run";
import { isComplete, nodeRun, runStages, type Run } from "./run";
import { schedule } from "./scheduler";

export function implRecordOf(run: Run): ImplRecord {
  const state = implState(run);
  const scaffold = nodeRun(run, SCAFFOLD_STEP);
  const reports = wavesOf(run.proposal.plan)
    .flat()
    .map((id) => [id, nodeRun(run, id)] as const)
    .filter(([, record]) => record.state !== "pending" && record.state !== "running")
    .map(([id, record]) => [id, reportOf(run, record)] as const);
  return {
    state,
    completedOn:
      state === "COMPLETE" ? new Date(run.updatedAt).toISOString().slice(0, 10) : undefined,
    reports: Object.fromEntries(reports),
    scaffoldCommit: scaffold.state === "done" ? committedWork(scaffold)[0]?.commit : undefined,
  };
}

/** In the words of Scout-and-Wave. A run that was cut short is never COMPLETE, landed or not. */
function implState(run: Run): string {
  const { state } = schedule(run);
  if (state === "rejected") return "SCOUT_PENDING";
  if (!run.approved) return "REVIEWED";
  if (state === "running") return "WAVE_EXECUTING";
  if (state === "awaiting-continue") return "WAVE_VERIFIED";
  return runStages(run).every((stage) => isComplete(run, stage)) ? "COMPLETE" : "BLOCKED";
}

function committedWork(record: NodeRun): NodeRun["work"] {
  return record.state === "skipped" ? [] : record.work.filter(({ changes }) => changes.length > 0);
}

/** The worker's own words, beside what git knows. */
function reportOf(run: Run, record: NodeRun): object {
  const { status: claimed, notes, ...said } = latestOutcome(record)?.report ?? {};
  const work = committedWork(record);
  const files = (...statuses: FileChange["status"][]): string[] =>
    work.flatMap(({ changes }) =>
      changes.filter(({ status }) => statuses.includes(status)).map(({ path }) => path),
    );
  const labelOf = (repo: string): string =>
    run.proposal.repos.find(({ name }) => name === repo)?.label ?? repo;
  const obstacle = obstacleOf(record);
  const isPartial = claimed === "partial" || record.state === "interrupted";
  return {
    status: obstacle ? (isPartial ? "partial" : "blocked") : "complete",
    branch: work[0]?.ref,
    commit: work[0]?.commit,
    commits:
      run.proposal.repos.length > 1
        ? Object.fromEntries(work.map(({ repo, commit }) => [labelOf(repo), commit]))
        : undefined,
    files_changed: files("M", "D"),
    files_created: files("A"),
    ...said,
    notes: [obstacle, notes].filter(Boolean).join("\n\n") || undefined,
  };
}

function obstacleOf(record: NodeRun): string | undefined {
  const end = latestOutcome(record)?.end;
  switch (record.state) {
    case "failed":
      return end?.kind === "failed" ? end.message : "It failed.";
    case "out-of-scope":
      return `It changed files that it does not own: ${record.outside.map(({ path }) => path).join(", ")}.`;
    case "over-budget":
      return "It went over its budget.";
    case "interrupted":
      return "It was interrupted.";
    case "skipped":
      return "It was dropped, and none of its work was merged.";
    default:
      return undefined;
  }
}
