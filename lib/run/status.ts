import { CURRENT_REPO } from "../plan/plan";
import { spentBy, type NodeRun, type NodeState } from "./node-run";
import { headOf } from "./proposal";
import { currentWave, latestProposal, nodeRun, totalSpend, type Run } from "./run";
import { schedule, type RunState } from "./scheduler";
import { stagesOf } from "./stages";

/** What `--json` prints for a run. Keys are only ever added. */
export interface Status {
  run: string;
  state: RunState;
  reason: string | null;
  wave: number;
  base: string;
  branch: string;
  head: string;
  runnerPid: number | null;
  hash: string;
  revision: number;
  usd: number | null;
  tokens: number | null;
  nodes: {
    id: string;
    wave: number | null;
    state: NodeState;
    attempts: number;
    calls: number | null;
    usd: number | null;
    tokens: number | null;
    outside: string[];
    ref: string | null;
  }[];
  repos?: { name: string; base: string; branch: string; head: string }[];
  pullRequests?: string[];
  /** What changed in the user's checkout while unconfined workers ran. */
  checkoutChanges: string[];
}

export function statusOf(run: Run): Status {
  const { state, reason } = schedule(run);
  const { plan, repos, hash } = latestProposal(run);
  const { usd, tokens } = totalSpend(run);
  const heads = run.published ?? run.heads;
  return {
    run: run.id,
    state,
    reason,
    wave: currentWave(run),
    base: repos[0].base,
    branch: repos[0].branch,
    head: headOf(heads),
    runnerPid: state === "running" ? (run.runner?.pid ?? null) : null,
    hash,
    revision: run.revision,
    usd,
    tokens,
    checkoutChanges: [...new Set([...run.stages.values()].flatMap((s) => s.checkoutChanges))],
    nodes: stagesOf(plan)
      .flatMap((stage) => stage.nodes)
      .map(({ id, wave }) => {
        const record = nodeRun(run, id);
        const { calls, usd, tokens } = spentBy(record);
        return {
          id,
          wave,
          state: record.state,
          attempts: record.attempts.length,
          calls,
          usd,
          tokens,
          outside: record.outside.map(({ path }) => path),
          ref: latestRef(record),
        };
      }),
    ...(repos.length > 1 && {
      repos: repos.map(({ name, label, base, branch }) => ({
        name: label,
        base,
        branch,
        head: heads[name] ?? base,
      })),
    }),
    ...(run.pullRequests.length > 0 && { pullRequests: run.pullRequests }),
  };
}

/** A rewound node has no current work, but its last attempt's is still kept. */
export function latestRef(record: NodeRun): string | null {
  const kept = record.attempts.findLast(({ outcome }) => outcome?.work)?.outcome?.work;
  const work = record.work.length > 0 ? record.work : (kept ?? []);
  return (work.find(({ repo }) => repo === CURRENT_REPO) ?? work[0])?.ref ?? null;
}
