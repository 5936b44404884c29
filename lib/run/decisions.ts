import { isSubtask } from "../plan/design/subtasks";
import { includesPath, type RepoPath } from "../plan/outcome";
import { mayWrite } from "../plan/scope";
import { dropAddition, refuseWhileOpen, update } from "./additions/decisions";
import type { Edits, Update } from "./additions/events";
import { refuseWhileUnsent, sendComments } from "./comments";
import { waitsFor } from "./asked-files";
import { authoringFailed, isStepAhead, withAuthor } from "./design/authoring";
import { passingByApproval, passingByContinue } from "./design/gates";
import { refuseKeeping } from "./earlier-work";
import type { RecordedProcess, Retry, RunEvent } from "./events";
import { failureNote } from "./failure-note";
import { stageAfterWave } from "./fold-revisions";
import type { LandingChoices } from "./landing";
import { say, stopNode, whyUnreachable } from "./live-decisions";
import { filesNamed, withOtherHalves } from "./named-paths";
import { changedPaths } from "./node-run";
import { baseHeads, sameHeads, type Proposal } from "./proposal";
import type { Refusal } from "./refusal";
import { changedRepos } from "./requests";
import {
  currentStage,
  latestProposal,
  latestStages,
  locate,
  nodeRun,
  rivalsOf,
  runStages,
  stageRun,
  type Run,
} from "./run";
import { schedule, type RunState } from "./scheduler";

export type Decision =
  | { kind: "approve"; hash?: string; answer?: string }
  | { kind: "reject" }
  /** `edited` are the authored steps that a person has changed since their verification. */
  | { kind: "continue"; withoutSending?: boolean; answer?: string; edited?: string[] }
  /** With a node, ends only that one. */
  | { kind: "stop"; node?: string }
  | { kind: "say"; node: string; text: string }
  | { kind: "resume"; waiveBaseline?: boolean }
  /** A resume that brings edits, from the workspace or the result branch. */
  | { kind: "workspace"; edits: Edits; waiveBaseline?: boolean }
  | ({ kind: "update" } & Update)
  /** `withOutput` tells each node how the merged wave fails its checks. */
  | { kind: "retry"; retries: Retry[]; withOutput?: boolean }
  /** The unsent comments, each to its worker. */
  | { kind: "send" }
  | { kind: "grant"; node: string; paths: RepoPath[] }
  /** Without paths, drops the node or, with `keepEarlier`, what it did since it was sent back. */
  | { kind: "drop"; node: string; paths: RepoPath[]; keepEarlier?: boolean }
  | { kind: "amend"; proposal: Proposal; rerun: string[] }
  | { kind: "rewind"; wave: number }
  | { kind: "end" }
  | { kind: "discard" }
  | { kind: "land"; process: RecordedProcess; choices?: LandingChoices; withoutSending?: boolean };
/** Those that the state of the whole run allows or refuses. */
export type DecisionKind = Exclude<Decision["kind"], "say">;

export type { Refusal };

export const KEEPS_BASES =
  "Once a worker has started, a run keeps its bases. Update it, or start a fresh run.";

const AT_REST: RunState[] = [
  "awaiting-continue",
  "blocked",
  "over-budget",
  "stopped",
  "interrupted",
];
const REVISABLE: RunState[] = ["awaiting-approval", ...AT_REST, "ended", "done"];

const ALLOWED_FROM: Record<DecisionKind, RunState[]> = {
  approve: ["awaiting-approval"],
  reject: ["awaiting-approval"],
  continue: ["awaiting-continue"],
  stop: ["running"],
  resume: ["stopped", "interrupted", "blocked"],
  retry: ["blocked", "awaiting-continue", "done"],
  send: ["blocked", "awaiting-continue", "done"],
  grant: ["blocked"],
  drop: ["blocked"],
  amend: REVISABLE,
  rewind: REVISABLE,
  end: AT_REST,
  discard: REVISABLE,
  land: ["done", "ended"],
  workspace: [...AT_REST, "done", "ended"],
  update: [...AT_REST, "done", "ended"],
};

export function allowedDecisions(state: RunState): DecisionKind[] {
  const kinds = Object.keys(ALLOWED_FROM) as DecisionKind[];
  return kinds.filter((kind) => ALLOWED_FROM[kind].includes(state));
}

/** The event that records a decision, or why it is refused. `revision` is what the person saw. */
export function decide(run: Run, decision: Decision, revision?: number): RunEvent | Refusal {
  if (decision.kind === "say") return say(run, decision.node, decision.text);
  if (decision.kind === "stop" && decision.node !== undefined) return stopNode(run, decision.node);
  if (decision.kind === "grant" && nodeRun(run, decision.node).state === "running") {
    return grantLive(run, decision.node, decision.paths);
  }
  if (run.landing && decision.kind === "stop") return { type: "landing.stop-requested" };
  const { state } = schedule(run);
  // A worker that is granted what it asked for runs again, wherever a retry could send it.
  const isRetry = decision.kind === "grant" && carriesOn(run, decision.node, decision.paths);
  if (!ALLOWED_FROM[isRetry ? "retry" : decision.kind].includes(state)) {
    const possible = allowedDecisions(state).join(", ") || "nothing more";
    return { refused: `Cannot ${decision.kind} a run that is ${state}. It allows: ${possible}.` };
  }
  if (run.landing) return { refused: "This run is being landed. Wait for that, or stop it." };
  if (revision !== undefined && revision !== run.revision && decision.kind !== "stop") {
    return { refused: "The run has changed since you looked. Review it again, then decide." };
  }

  const isWhole = decision.kind === "drop" && decision.paths.length === 0 && !decision.keepEarlier;
  const aboutAddition =
    (isWhole && dropAddition(run, decision.node)) || refuseWhileOpen(run, decision.kind);
  if (aboutAddition) return aboutAddition;

  const passesGate = decision.kind === "continue" || decision.kind === "land";
  const unsent = passesGate && refuseWhileUnsent(run, decision.withoutSending);
  if (unsent) return unsent;

  switch (decision.kind) {
    case "approve": {
      const { hash } = latestProposal(run);
      if (decision.hash === undefined || decision.hash === hash) {
        const passing = passingByApproval(run, decision.answer);
        return "refused" in passing ? passing : { type: "run.approved", hash, ...passing };
      }
      return { refused: "The plan has changed since you looked. Review it again, then approve." };
    }
    case "reject":
      return { type: "run.rejected" };
    case "continue":
      return continued(run, decision);
    case "stop":
      return { type: "run.stop-requested" };
    case "resume":
      return { type: "run.resumed", waiveBaseline: decision.waiveBaseline ?? false };
    case "workspace":
      return { type: "result.edited", ...decision.edits, waiveBaseline: !!decision.waiveBaseline };
    case "update":
      return update(run, decision);
    case "retry":
      return (decision.withOutput ? retryWithOutput : retry)(run, decision.retries);
    case "send":
      return sendComments(run);
    case "grant":
      return refuseUnlessLatest(run, decision.node) ?? grant(run, decision.node, decision.paths);
    case "drop":
      return refuseUnlessLatest(run, decision.node) ?? drop(run, decision);
    case "amend":
      return amend(run, decision.proposal, decision.rerun);
    case "rewind":
      if (rewindTargets(run).includes(decision.wave)) {
        return { type: "run.rewound", wave: decision.wave };
      }
      return { refused: `This run has not gone past the gate after wave ${decision.wave}.` };
    case "end":
      return { type: "run.ended", heads: run.withoutDropped?.heads };
    case "discard":
      return { type: "run.discarded" };
    case "land":
      if (decision.choices?.record && run.proposal.plan.format !== "impl") {
        return { refused: "Only an IMPL document has a place for the run's state and reports." };
      }
      if (changedRepos(run).length === 0) {
        return { refused: "There is nothing to land: this run has merged no change." };
      }
      return { type: "landing.started", process: decision.process, choices: decision.choices };
  }
}

function continued(run: Run, asked: { answer?: string; edited?: string[] }): RunEvent | Refusal {
  const stage = currentStage(run);
  const passing = stage ? passingByContinue(run, stage, asked.answer) : {};
  if ("refused" in passing) return passing;
  const edited = asked.edited?.filter((id) => isStepAhead(run, id)) ?? [];
  const key = stage?.key ?? "";
  return { type: "run.continued", stage: key, ...passing, ...(edited.length > 0 && { edited }) };
}

/** The waves whose gate the run can return to; 0 is the approval. */
export function rewindTargets(run: Run): number[] {
  if (!run.approved) return [];
  const reached = runStages(run).filter(
    (stage) => stageRun(run, stage).continued || (run.closed && stage === waitingStage(run)),
  );
  const waves = reached.flatMap(({ wave, checked }) => (wave && checked ? wave : []));
  return [0, ...waves].filter((wave) => stageAfterWave(run, wave));
}

/** An ended run can return to the gate at which it was ended. */
function waitingStage(run: Run): unknown {
  const atGate = schedule({ ...run, closed: null }).state === "awaiting-continue";
  return atGate ? currentStage(run) : undefined;
}

function refuseUnlessLatest(run: Run, id: string): Refusal | undefined {
  const found = locate(run, id);
  if (!found) return { refused: `This run has no node named ${id}.` };
  if (isSubtask(found.node))
    return { refused: `Decide on ${found.node.serves}, which ${id} serves.` };
  if (latestStages(run).includes(found.stage) || authoringFailed(run, id)) return undefined;
  return {
    refused: `${id} is not in the latest wave. To have its work changed, send it a comment. To redo an earlier wave, rewind the run.`,
  };
}

function retry(run: Run, retries: Retry[]): RunEvent | Refusal {
  if (retries.length === 0) return { refused: "Name a node to retry." };
  const refusal = retries.map((asked) => refuseRetry(run, asked)).find(Boolean);
  return refusal ?? { type: "nodes.retried", retries: retries.flatMap((r) => withAuthor(run, r)) };
}

function refuseRetry(run: Run, { node, note, model }: Retry): Refusal | undefined {
  const refusal = refuseUnlessLatest(run, node);
  if (!refusal || !isStepAhead(run, node)) return refusal;
  if (note?.trim() || model) return undefined;
  return { refused: `${node} has not run yet. To send it back to its author, give a note.` };
}

function retryWithOutput(run: Run, retries: Retry[]): RunEvent | Refusal {
  if (retries.some(({ node }) => !failureNote(run, node))) {
    return { refused: "The merged wave fails no check, so there is no output to send." };
  }
  const told = ({ node, note }: Retry): string =>
    [failureNote(run, node), note].filter(Boolean).join("\n\n");
  return retry(
    run,
    retries.map((asked) => ({ ...asked, note: told(asked) })),
  );
}

/** Why `id` cannot be given this file, if it cannot. */
export function grantObstacle(run: Run, id: string, file: RepoPath): string | null {
  const stage = locate(run, id)?.stage;
  if (stage && !stage.merges) return `${id} only reads, so nothing that it writes can merge.`;
  for (const other of rivalsOf(run, id)) {
    const record = nodeRun(run, other.id);
    if (mayWrite(other.owns, [], file.repo, file.path) || includesPath(record.granted, file)) {
      return `${other.id} owns ${file.path} in this wave.`;
    }
    if (includesPath(changedPaths(record), file)) {
      return `${other.id} also changed ${file.path}. Drop one of the two changes first.`;
    }
  }
  return null;
}

function grant(run: Run, node: string, named: RepoPath[]): RunEvent | Refusal {
  if (named.length === 0) return { refused: "Name a file to grant." };
  const paths = filesNamed(nodeRun(run, node), named);
  const empty = paths.find(({ path }) => /\/$|\*\*$/.test(path));
  if (empty) return { refused: `${node} changed nothing in ${empty.path}. Name a file to grant.` };
  const obstacle = paths.map((file) => grantObstacle(run, node, file)).find(Boolean);
  if (obstacle) return { refused: obstacle };
  return {
    type: "paths.granted",
    node,
    paths,
    ...(carriesOn(run, node, paths) && { carryOn: true }),
  };
}

function carriesOn(run: Run, node: string, paths: RepoPath[]): boolean {
  return paths.some((file) => waitsFor(run, node, file));
}

function grantLive(run: Run, node: string, paths: RepoPath[]): RunEvent | Refusal {
  const refused = whyUnreachable(run, node);
  return refused ? { refused } : (refuseUnlessLatest(run, node) ?? grant(run, node, paths));
}

function drop(run: Run, asked: Extract<Decision, { kind: "drop" }>): RunEvent | Refusal {
  const { node, paths: named, keepEarlier } = asked;
  if (keepEarlier && named.length > 0) {
    return { refused: "An earlier attempt is kept whole, so name no paths." };
  }
  if (keepEarlier) return refuseKeeping(run, node) ?? { type: "retry.dropped", node };
  if (named.length === 0) return { type: "node.dropped", node };
  const record = nodeRun(run, node);
  const paths = withOtherHalves(record, filesNamed(record, named));
  const changed = changedPaths(record);
  const untouched = paths.find((file) => !includesPath(changed, file));
  if (untouched) return { refused: `${node} did not change ${untouched.path}.` };
  return { type: "paths.dropped", node, paths };
}

function amend(run: Run, proposal: Proposal, rerun: string[]): RunEvent | Refusal {
  const unknown = rerun.find((id) => !proposal.plan.nodes.some((node) => node.id === id));
  if (unknown) return { refused: `The amended plan has no node named ${unknown}.` };
  const isBuiltOn = run.nodes.size > 0 || run.additions.all.some((one) => one.state !== "dropped");
  if (isBuiltOn && !sameHeads(baseHeads(run.proposal), baseHeads(proposal))) {
    return { refused: KEEPS_BASES };
  }
  return { type: "run.amended", proposal, rerun };
}
