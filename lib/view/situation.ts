import { isOpen } from "../run/additions/addition";
import { additionTitle } from "../run/additions/describe";
import { describeCause } from "../run/cause";
import { allowedDecisions } from "../run/decisions";
import { landedNotice } from "../run/description";
import { isQueued } from "../run/node-run";
import { describeLimitWait } from "../run/policies/usage-limit";
import { liveQuestions } from "../run/questions";
import { describeRemoteWait } from "../run/remote-wait";
import { changedRepos, isBehind, isInReview, isMerged } from "../run/requests";
import { currentStage, redBaseline, runStages, stageRun, type Run } from "../run/run";
import { isAuthoring } from "../run/schedule-nodes";
import { schedule, type Action, type RunState } from "../run/scheduler";
import { OPENING, stageTitle } from "../run/stages";
import { describeLeftOut } from "../run/withdrawn";
import { describeUnchecked } from "./checked";
import { questionsOf, type GateQuestion } from "./design/gate-questions";
import { plural } from "./format";
import { canLand } from "./run-overlay";

export type Move = "continue" | "stop" | "resume" | "waive-baseline" | "end" | "land";

/** Where a run stands, in words, and what a person can do about it from the graph. */
export interface Situation {
  state: RunState;
  title: string;
  detail: string | null;
  /** The least likely first. */
  moves: Move[];
  /** What the design asks of whoever makes them. */
  questions: GateQuestion[];
  /** What Continue would start. */
  next: string | null;
}

/** The states in which the Review tab holds what a person needs in order to decide. */
export function wantsReview(state: RunState): boolean {
  return ["awaiting-continue", "blocked", "over-budget", "done"].includes(state);
}

export function needsPerson(state: RunState): boolean {
  return wantsReview(state) || ["awaiting-approval", "interrupted", "stopped"].includes(state);
}

export function waitsForOwner(run: Run): boolean {
  if (liveQuestions(run).length > 0) return true;
  return needsPerson(schedule(run).state) && !(canLand(run) && isInReview(run));
}

export function situationOf(run: Run): Situation {
  const now = schedule(run);
  const stages = runStages(run);
  const stage = currentStage(run);
  const next = stage && stages[stages.indexOf(stage) + 1];
  const [title, detail] =
    now.state === "running" ? describeWork(run, now.action) : describeRest(run, now.state);
  if (run.landing) return { state: now.state, next: null, questions: [], ...describeLanding(run) };
  return {
    state: now.state,
    title,
    detail:
      (canLand(run) ? run.landingRefusal?.reason : null) ??
      describeCause(run, now.cause, "page") ??
      detail,
    moves: movesOf(run, now.state),
    questions: questionsOf(run),
    next: next?.wave ? `wave ${next.wave}` : null,
  };
}

function describeLanding(run: Run): Pick<Situation, "title" | "detail" | "moves"> {
  if (run.landingStopped) return { title: "Stopping the landing", detail: null, moves: [] };
  const targets = changedRepos(run).map(
    ({ label, baseBranch }) => `${baseBranch ?? "HEAD"} of ${label}`,
  );
  const detail = run.landingChoices.pr
    ? "Pushing the result for review."
    : `Checking what will land, then moving ${targets.join(" and ")}.`;
  return { title: "Landing", detail, moves: ["stop"] };
}

function movesOf(run: Run, state: RunState): Move[] {
  const allowed = allowedDecisions(state);
  const possible: Record<Move, boolean> = {
    end: allowed.includes("end"),
    stop: allowed.includes("stop") && !run.stopRequested,
    "waive-baseline": allowed.includes("resume") && redBaseline(run).length > 0,
    resume: allowed.includes("resume"),
    continue: allowed.includes("continue"),
    land: canLand(run),
  };
  return (Object.keys(possible) as Move[]).filter((move) => possible[move]);
}

type Words = [title: string, detail: string | null];

function describeWork(run: Run, action: Action): Words {
  const stage = currentStage(run);
  const name = stage ? stageTitle(stage) : "The run";
  const waitsAt = run.proposal.settings.auto ? "a surprise, or before landing" : "its next gate";
  const carriesOn = `You can close this page. The run goes on, and waits at ${waitsAt}.`;
  if (run.stopRequested) return ["Stopping", "Ending the workers and saving their work."];
  const added = run.additions.all.findLast(isOpen);
  if (added) {
    const doing = added.state === "conflicted" ? "resolved by an agent" : "merged and checked";
    return [`${additionTitle(run, added)} is being ${doing}`, carriesOn];
  }
  if (action.kind === "baseline") return ["Checking the base commit", carriesOn];
  if (isAuthoring(run)) return ["Steps are being authored and verified", carriesOn];
  if (action.kind === "merge") return [`${name} is being merged`, carriesOn];
  if (action.kind === "check") return [`${name} is being checked`, carriesOn];
  if (action.kind === "blame")
    return [`${name} fails a check`, "Finding the change that breaks it."];
  if (liveQuestions(run).length > 0)
    return [`${name} is running`, "A worker waits for your answer. Any others go on."];
  const wait = describeLimitWait(run) ?? describeRemoteWait(run);
  const atWork = [...run.nodes.values()].some(
    (node) => node.state === "running" && !isQueued(node),
  );
  return [`${name} is ${wait && !atWork ? "waiting" : "running"}`, wait ?? carriesOn];
}

function describeRequests(run: Run): Words {
  const states = run.requests.map(({ remote, branch, state }) => `${remote}/${branch}: ${state}.`);
  if (isInReview(run))
    return ["In review", `${states.join(" ")} The run lands once all is merged.`];
  const behind = run.requests.some((request) => isBehind(run, request));
  return [behind ? "There is new work to push" : "Pushed, but not in review", states.join(" ")];
}

function describeRest(run: Run, state: Exclude<RunState, "running">): Words {
  const { branch, baseBranch } = run.proposal.repos[0];
  const stage = currentStage(run);
  if (canLand(run) && run.requests.length > 0) return describeRequests(run);
  const withChecks = (place: string): string =>
    [place, describeUnchecked(run) ?? []].flat().join(" ");
  switch (state) {
    case "awaiting-approval":
      return ["Waiting for your approval", null];
    case "awaiting-continue": {
      if (stage?.key === OPENING) return ["Ready to start", "No node runs until you continue."];
      const merged =
        stage &&
        runStages(run)
          .slice(0, runStages(run).indexOf(stage) + 1)
          .findLast(({ merges }) => merges);
      const all = (merged && stageRun(run, merged).merge?.results) ?? [];
      // Reading declarations says nothing of whether the code works.
      const results = all.filter(({ contracts, clashes }) => !contracts && !clashes);
      const passed = results.filter(({ exit }) => exit === 0).length;
      const checks =
        results.length === 0
          ? "Not checked: no check ran."
          : `${passed} of ${plural(results.length, "check")} passed.`;
      return [
        `${stage ? stageTitle(stage) : "The wave"} is ready for review`,
        `${checks} Nothing more starts until you continue.`,
      ];
    }
    case "done":
      return [
        "Every wave is merged",
        canLand(run)
          ? withChecks(`The work is on ${branch}, ready to review and land.`)
          : "No file was changed.",
      ];
    case "ended":
      return [
        "The run was ended",
        [
          canLand(run) ? withChecks(`What had merged is on ${branch}.`) : "Nothing had merged.",
          describeLeftOut(run) ?? [],
        ]
          .flat()
          .join(" "),
      ];
    case "landed":
      return [
        "Landed",
        [
          isMerged(run)
            ? `The pull request was merged. Pull ${baseBranch ?? "it"} to get the work.`
            : withChecks(`The work is in ${baseBranch ?? "your checkout"}.`),
          landedNotice(run) ?? [],
        ]
          .flat()
          .join(" "),
      ];
    case "rejected":
      if (run.discarded) return ["The run was discarded", "Its work stays under its refs."];
      return ["The plan was rejected", "Nothing more will run."];
    case "blocked":
      return ["The run is blocked", null];
    case "over-budget":
      return ["The run reached a ceiling", null];
    case "interrupted":
      return ["The run was interrupted", null];
    case "stopped":
      return ["The run is stopped", null];
  }
}
