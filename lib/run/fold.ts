import { hasOpenAdditions } from "./additions/addition";
import * as additions from "./additions/fold";
import { takeEditedStep, takeInspection } from "./design/fold-steps";
import { takeApproval, takePassing } from "./design/gates";
import type { Entry, EventOf, RunEvent } from "./events";
import {
  forgetRedBaseline,
  judge,
  takeAcceptance,
  takeResults,
  waiveBaseline,
} from "./fold-checks";
import { removeComments, setAsideRewound, takeComment } from "./fold-comments";
import { applyConversationEvent } from "./fold-conversation";
import { applyLandingEvent } from "./fold-landing";
import {
  applyNodeEvent,
  interruptRunningNodes,
  restartCommands,
  restartFailedNodes,
} from "./fold-nodes";
import { applyAmendment, returnTo, rewind } from "./fold-revisions";
import { applyStageEvent, forgetFailedMerge, noteDrop } from "./fold-stages";
import { afterAttempt, applyPolicyEvent, releaseUnusedClaims } from "./policies/fold";
import { baseHeads, type Proposal } from "./proposal";
import { NO_CONTENTS } from "./requirements";
import { nodeRun, type Run } from "./run";

/** These leave every pending decision as valid as it was. */
const KEEPS_REVISION: RunEvent["type"][] = [
  "attempt.heard",
  "attempt.located",
  "attempt.spent",
  "comment.saved",
  "comments.deleted",
  "landing.started",
  "landing.refused",
  "landing.proposed",
  "work.saved",
  "landing.stop-requested",
  "request.changed",
  "trees.checked",
];

/** The state of a run after `entries`, which follow on from `previous`. Mutates neither. */
export function fold(id: string, entries: readonly Entry[], previous?: Run): Run {
  // The `apply` functions change only this copy, and replace the records in its maps.
  let run = previous && {
    ...previous,
    nodes: new Map(previous.nodes),
    stages: new Map(previous.stages),
  };
  for (const entry of entries) {
    if (entry.event.type === "run.created") run = created(id, entry.at, entry.event.proposal);
    if (!run) break;
    run.seq += 1;
    run.updatedAt = entry.at;
    if (!KEEPS_REVISION.includes(entry.event.type)) run.revision = run.seq;
    run.runner = entry.runner ?? run.runner;
    apply(run, entry);
    additions.judgeAdditions(run);
    // Attempts are most of a log, and change neither a merge nor what is asked of it.
    // A closed run keeps its result, even if its landing's checks clear a merge that had failed.
    if (!entry.event.type.startsWith("attempt.") && !run.closed) judge(run);
  }
  if (!run) throw new Error(`The log of the run ${id} does not begin with its creation.`);
  return run;
}

function created(id: string, at: number, proposal: Proposal): Run {
  return {
    id,
    seq: 0,
    revision: 0,
    createdAt: at,
    updatedAt: at,
    proposal,
    approved: false,
    amendment: null,
    closed: null,
    discarded: false,
    halt: null,
    stopRequested: false,
    runner: null,
    auditDue: false,
    saved: [],
    repairs: [],
    comments: [],
    commentsWritten: 0,
    evidence: new Map(),
    baseline: null,
    waiver: null,
    baselineWaived: false,
    stepsInspected: false,
    answers: new Map(),
    nodes: new Map(),
    stages: new Map(),
    heads: baseHeads(proposal),
    contents: NO_CONTENTS,
    additions: additions.NO_ADDITIONS,
    withoutDropped: null,
    published: null,
    branchCheckDue: false,
    landing: null,
    landingChoices: {},
    recordsPlan: false,
    landingStopped: false,
    landingRefusal: null,
    landed: null,
    pullRequests: [],
    requests: [],
  };
}

function apply(run: Run, { event, at }: Entry): void {
  switch (event.type) {
    case "run.created":
      return;
    case "run.amended":
      run.amendment = { proposal: event.proposal, rerun: event.rerun };
      if (!run.approved) applyAmendment(run);
      return;
    case "run.approved":
      applyAmendment(run);
      run.approved = true;
      takeApproval(run, event);
      return goOn(run);
    case "run.continued":
      event.edited?.forEach((step) => takeEditedStep(run, step));
      return takePassing(run, event.stage, event);
    case "run.rejected":
      if (run.amendment) run.amendment = null;
      else close(run, "rejected");
      return;
    case "run.discarded":
      run.amendment = null;
      run.discarded = true;
      return close(run, "rejected");
    case "run.resumed":
    case "result.edited":
      return resume(run, event);
    case "update.asked":
      additions.takeUpdate(run, event);
      return wakeForAdditions(run);
    case "addition.dropped":
      additions.dropAddition(run, event.name);
      return wakeForAdditions(run);
    case "addition.applied":
      return additions.takeApplied(run, event);
    case "additions.checked":
      return additions.takeChecked(run, event);
    case "run.rewound":
      rewind(run, event.wave);
      setAsideRewound(run);
      additions.giveUpAdditions(run);
      run.closed = null;
      return wake(run);
    case "run.ended":
      if (event.heads && run.withoutDropped) returnTo(run, run.withoutDropped);
      return close(run, "ended");
    case "run.stop-requested":
      run.stopRequested = true;
      return;
    case "run.halted":
      run.halt = { state: event.state, reason: event.reason };
      run.stopRequested = false;
      additions.forgetHaltAfter(run);
      return interruptRunningNodes(run, at);
    case "comment.saved":
      return takeComment(run, event.comment);
    case "comments.deleted":
      return removeComments(run, event.ids);
    case "work.saved":
      run.saved = [...run.saved, ...event.saved];
      return;
    case "branch.moved":
      run.published = event.heads;
      run.branchCheckDue = false;
      return;
    case "baseline.checked":
    case "wave.checked":
    case "trees.checked":
      return takeResults(run, event);
    case "steps.inspected":
      return takeInspection(run, event);
    case "landing.started":
    case "landing.stop-requested":
    case "landing.refused":
    case "landing.proposed":
    case "request.changed":
    case "run.landed":
      return applyLandingEvent(run, event);
    case "node.dropped":
    case "paths.dropped":
      noteDrop(run, event);
      applyNodeEvent(run, event, at);
      releaseUnusedClaims(run, event.node);
      return wake(run);
    case "retry.dropped":
      applyNodeEvent(run, event, at);
      releaseUnusedClaims(run, event.node);
      return wake(run);
    case "nodes.retried":
    case "paths.granted": {
      if (event.type === "nodes.retried") removeComments(run, event.comments);
      const isLive = "node" in event && nodeRun(run, event.node).state === "running";
      applyNodeEvent(run, event, at);
      return isLive ? undefined : wake(run);
    }
    case "node.told":
    case "node.asked":
    case "attempt.heard":
      return applyConversationEvent(run, event);
    case "attempt.finished":
      takeAcceptance(run, event);
      applyNodeEvent(run, event, at);
      additions.takeResolver(run, event);
      return afterAttempt(run, event.node, at);
    case "worktrees.audited":
      applyNodeEvent(run, event, at);
      return event.edits.forEach(({ node }) => releaseUnusedClaims(run, node));
    case "paths.claimed":
    case "repair.started":
    case "limit.reset":
    case "gate.inspected":
    case "gate.passed":
      return applyPolicyEvent(run, event);
    case "attempt.started":
    case "attempt.located":
    case "attempt.spent":
    case "node.reacted":
    case "node.skipped":
    case "node.stop-requested":
      return applyNodeEvent(run, event, at);
    default:
      return applyStageEvent(run, event);
  }
}

/** A person has acted on a run at rest, during which its worktrees were open to them. */
function wake(run: Run): void {
  run.branchCheckDue ||= run.halt !== null;
  run.halt = null;
  run.stopRequested = false;
  run.landingRefusal = null;
  run.stepsInspected = false;
  run.auditDue = [...run.nodes.values()].some(
    ({ holdsWorktree, discarding, attempts }) =>
      holdsWorktree || discarding.length > 0 || attempts.some(({ outcome }) => !outcome),
  );
}

/** A fresh look at the steps could start their authors, which is not what was asked for. */
function wakeForAdditions(run: Run): void {
  const { stepsInspected } = run;
  wake(run);
  run.stepsInspected = stepsInspected;
}

function close(run: Run, how: "rejected" | "ended"): void {
  wake(run);
  additions.giveUpAdditions(run);
  run.closed = how;
}

/** While an addition is open, a resume is about that alone, and the run then stands as it stood. */
function resume(run: Run, event: EventOf<"run.resumed" | "result.edited">): void {
  const goesOn = !hasOpenAdditions(run) && !run.closed;
  if (event.waiveBaseline) waiveBaseline(run);
  if (event.type === "result.edited") additions.takeEdits(run, event);
  additions.checkAdditionsAgain(run);
  if (!goesOn) return wakeForAdditions(run);
  // After a crash, the person has not yet been told which script it cut short.
  if (!run.halt || run.halt.state === "stopped") restartCommands(run);
  goOn(run);
}

/** Gives whatever failed another go, and leaves what finished alone. */
function goOn(run: Run): void {
  wake(run);
  run.closed = null;
  forgetRedBaseline(run);
  restartFailedNodes(run);
  // An edit is made on the merge that failed, and is checked with it.
  if (!hasOpenAdditions(run)) forgetFailedMerge(run);
}
