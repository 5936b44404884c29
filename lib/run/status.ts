import type { ContractStanding } from "../plan/contracts";
import { subtasksOf } from "../plan/design/subtasks";
import { CURRENT_REPO, type PlanNode } from "../plan/plan";
import { additionStatus, type AdditionStatus } from "./additions/describe";
import { startedResolvers } from "./additions/schedule";
import { describeCause } from "./cause";
import type { Blame } from "./blame/verdict";
import type { Comment } from "./comment";
import type { Saved } from "../plan/saved";
import { questionOf } from "./conversation";
import { exitOf, resultOf } from "./design/results";
import { gateStatuses, type GateStatus } from "./design/gate-status";
import type { PullRequest } from "./landing";
import { latestComparison } from "./contracts";
import { isGreen, stillToPass } from "./evidence";
import { shownState } from "./node-progress";
import { spentBy, type NodeRun, type NodeState } from "./node-run";
import { describeLimitWait } from "./policies/usage-limit";
import { headOf } from "./proposal";
import { describeRemoteWait } from "./remote-wait";
import {
  currentStage,
  currentWave,
  latestProposal,
  nodeRun,
  stageRun,
  totalSpend,
  type Run,
} from "./run";
import { schedule, type RunState } from "./scheduler";
import { stagesOf } from "./stages";
import { landingSubject } from "./subjects";

export interface NodeStatus {
  id: string;
  wave: number | null;
  state: NodeState;
  attempts: number;
  calls: number | null;
  usd: number | null;
  tokens: number | null;
  outside: string[];
  /** The files beyond the plan that the claim policy gave it. */
  claimed: string[];
  ref: string | null;
  /** What its worker asked, until a person replies. */
  question: string | null;
  /** The remote worker that took its latest attempt. */
  machine?: string;
  /** What a node with an output schema answered. */
  result?: unknown;
  /** How a script that has finished exited. */
  exit?: number;
  /** A swarm's candidates, or a step's author and verification. */
  aides?: NodeStatus[];
  winner?: string;
}

/** What `--json` prints for a run. Keys are only ever added. */
export interface Status {
  run: string;
  state: RunState;
  reason: string | null;
  /** What holds up its attempts: a usage limit, or other machines. */
  waiting?: string;
  wave: number;
  base: string;
  branch: string;
  head: string;
  /** The plan has checks, and the result has passed all that landing asks of it. */
  checked: boolean;
  runnerPid: number | null;
  hash: string;
  revision: number;
  usd: number | null;
  tokens: number | null;
  nodes: NodeStatus[];
  /** A design's own human gates. */
  gates: GateStatus[];
  repos?: { name: string; base: string; branch: string; head: string }[];
  pullRequests?: string[];
  /** What was pushed for review, and what became of it. */
  requests?: PullRequest[];
  /** Present while a landing is in progress. */
  landing?: true;
  /** Why the current wave fails its checks, as far as that is known. */
  blame?: Blame;
  /** What changed in the user's checkout while unconfined workers ran. */
  checkoutChanges: string[];
  /** What worktrees held besides the work that merges, and where it is kept. */
  saved: Saved[];
  /** Review comments that have not been sent. */
  comments: Comment[];
  /** A person's edits and the updates from the base, oldest first. */
  additions: AdditionStatus[];
  /** How each contract and scaffold stood when they were last compared. */
  contracts?: ContractStanding[];
}

export function statusOf(run: Run): Status {
  const { state, cause } = schedule(run);
  const reason = describeCause(run, cause, "terminal");
  const { plan, repos, hash } = latestProposal(run);
  const { usd, tokens } = totalSpend(run);
  const stage = state === "blocked" && currentStage(run);
  const blame = stage && stageRun(run, stage).merge?.blame;
  const heads = run.published ?? run.heads;
  return {
    run: run.id,
    state,
    reason,
    waiting:
      (state === "running" ? describeLimitWait(run) : null) ?? describeRemoteWait(run) ?? undefined,
    wave: currentWave(run),
    base: repos[0].base,
    branch: repos[0].branch,
    head: headOf(heads),
    checked: plan.checks.length > 0 && isGreen(stillToPass(run, landingSubject(run))),
    runnerPid: state === "running" ? (run.runner?.pid ?? null) : null,
    hash,
    revision: run.revision,
    usd,
    tokens,
    saved: run.saved,
    comments: run.comments,
    contracts: latestComparison(run)?.contracts.standings,
    additions: run.additions.all.map((addition) => additionStatus(run, addition)),
    checkoutChanges: [...new Set([...run.stages.values()].flatMap((s) => s.checkoutChanges))],
    nodes: stagesOf(plan)
      .flatMap((stage) => stage.nodes)
      .concat(startedResolvers(run))
      .map((node) => nodeStatus(run, node)),
    gates: gateStatuses(run, state),
    ...(repos.length > 1 && {
      repos: repos.map(({ name, label, base, branch }) => ({
        name: label,
        base,
        branch,
        head: heads[name] ?? base,
      })),
    }),
    ...(run.pullRequests.length > 0 && { pullRequests: run.pullRequests }),
    ...(run.requests.length > 0 && { requests: run.requests }),
    ...(run.landing && { landing: true as const }),
    ...(blame && { blame }),
  };
}

function nodeStatus(run: Run, node: PlanNode): NodeStatus {
  const record = nodeRun(run, node.id);
  const { calls, usd, tokens } = spentBy(record);
  const subtasks = node.declared ? subtasksOf(node) : [];
  const result = node.outputSchema && resultOf(run, node.id);
  return {
    id: node.id,
    wave: node.wave,
    state: shownState(run, node),
    attempts: record.attempts.length,
    calls,
    usd,
    tokens,
    outside: record.outside.map(({ path }) => path),
    claimed: record.claimed.map(({ path }) => path),
    ref: latestRef(record),
    question: questionOf(record),
    machine: record.attempts.at(-1)?.remote?.machine,
    ...(result !== undefined && { result }),
    exit: exitOf(run, node.id),
    ...(subtasks.length > 0 && { aides: subtasks.map((subtask) => nodeStatus(run, subtask)) }),
    ...(record.winner && { winner: record.winner }),
  };
}

/** A rewound node has no current work, but its last attempt's is still kept. */
export function latestRef(record: NodeRun): string | null {
  const kept = record.attempts.findLast(({ outcome }) => outcome?.work)?.outcome?.work;
  const work = record.work.length > 0 ? record.work : (kept ?? []);
  return (work.find(({ repo }) => repo === CURRENT_REPO) ?? work[0])?.ref ?? null;
}
