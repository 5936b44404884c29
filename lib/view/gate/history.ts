import type { RepoPath } from "../../plan/outcome";
import { withoutLines } from "../../plan/without-lines";
import { sameValue } from "../../run/amendment";
import type { Entry, RunEvent } from "../../run/events";
import type { Proposal } from "../../run/proposal";
import { stagesOf, stageTitle } from "../../run/stages";
import { listed } from "../../text/list";
import { budgetChanges } from "../budget-fields";
import { plural, shortCommit } from "../format";
import { pathLabel } from "../node-names";
import type { Glyph } from "../states";
import { settingChanges } from "../setting-changes";

interface Words {
  glyph: Glyph;
  text: string;
  details?: string[];
}

export interface HistoryItem extends Words {
  at: number;
  by: string;
  /** A policy that the person approved decided it, and not the person. */
  byPolicy: boolean;
}

const ACTORS = { cli: "command line", dashboard: "dashboard", runner: "Wavegate" };
const POLICY_EVENTS: RunEvent["type"][] = [
  "paths.claimed",
  "repair.started",
  "limit.reset",
  "gate.passed",
  "node.reacted",
];
const LISTED_PATHS = 10;

/** Every decision, and whatever else changed the run's course. */
export function historyOf(entries: Entry[]): HistoryItem[] {
  let inForce: Proposal | undefined;
  let proposed: Proposal | undefined;
  return entries.flatMap(({ at, by, event }) => {
    if ("proposal" in event) proposed = event.proposal;
    inForce ??= proposed;
    const words = inForce && describe(event, inForce);
    if (event.type === "run.approved") inForce = proposed;
    // Wavegate resumes a run by itself only to go on waiting for a usage limit.
    const byPolicy =
      POLICY_EVENTS.includes(event.type) || (event.type === "run.resumed" && by === "runner");
    return words ? { ...words, at, by: ACTORS[by], byPolicy } : [];
  });
}

export function stageName({ plan }: Proposal, key: string): string {
  const stage = stagesOf(plan).find((candidate) => candidate.key === key);
  return stage ? stageTitle(stage) : key;
}

const named = (paths: RepoPath[]): string => listed(paths.map(pathLabel), LISTED_PATHS);

function answered({ gates, answer }: { gates?: string[]; answer?: string }): string[] | undefined {
  return answer ? [`Answered ${gates?.[0]}: ${answer}`] : undefined;
}

function describe(event: RunEvent, proposal: Proposal): Words | undefined {
  switch (event.type) {
    case "run.created":
      return { glyph: "waiting", text: "Created the run" };
    case "run.amended": {
      const { plan, settings, budget } = event.proposal;
      const onlyBudget = sameValue(
        [withoutLines(plan), settings],
        [withoutLines(proposal.plan), proposal.settings],
      );
      const details = [
        ...(sameValue(budget, proposal.budget) ? [] : [budgetChanges(proposal.budget, budget)]),
        ...settingChanges(proposal, event.proposal),
        ...(event.rerun.length > 0 ? [`Runs again: ${event.rerun.join(", ")}.`] : []),
      ];
      const proposed = sameValue(budget, proposal.budget) ? "an amendment" : "a new budget";
      return {
        glyph: "gauge",
        text: onlyBudget ? `Proposed ${proposed}` : "Amended the plan",
        details,
      };
    }
    case "run.approved":
      return {
        glyph: "check",
        text: `Approved ${shortCommit(event.hash)}`,
        details: answered(event),
      };
    case "run.rejected":
      return { glyph: "cross", text: "Rejected what was proposed" };
    case "run.continued":
      return {
        glyph: "check",
        details: answered(event),
        text: `Continued after ${stageName(proposal, event.stage).replace(/^(Wave|The) /, (word) => word.toLowerCase())}`,
      };
    case "run.stop-requested":
      return { glyph: "stop", text: "Stopped the run" };
    case "run.resumed":
      return {
        glyph: "person",
        text: event.waiveBaseline ? "Waived the red baseline" : "Resumed the run",
      };
    case "result.edited":
      return {
        glyph: "person",
        text: `Took in ${event.workspace ? "edits from the workspace" : "commits on the result branch"}`,
      };
    case "update.asked":
      return {
        glyph: "merge",
        text:
          Object.keys(event.bases).length > 0
            ? `Updated from ${proposal.repos[0].baseBranch ?? "the base"}`
            : "Gave the conflict to an agent",
      };
    case "addition.applied":
      return (
        event.conflict && {
          glyph: "alert",
          text: `${event.name} conflicts in ${named(event.conflict.paths)}`,
        }
      );
    case "addition.dropped":
      return { glyph: "skip", text: `Dropped ${event.name}` };
    case "run.rewound":
      return {
        glyph: "person",
        text: `Rewound to ${event.wave === 0 ? "the approval" : `the gate after wave ${event.wave}`}`,
      };
    case "run.ended":
      return { glyph: "flag", text: "Ended the run" };
    case "nodes.retried":
      return {
        glyph: "person",
        text: `Retried ${event.retries.map(({ node, model }) => (model ? `${node} with ${model}` : node)).join(", ")}`,
        details: event.retries.flatMap(({ node, note }) =>
          note ? (event.retries.length > 1 ? `To ${node}: ${note}` : note) : [],
        ),
      };
    case "node.reacted":
      return {
        glyph: "alert",
        text: `Retried ${event.node}, as the plan says for a ${event.failure} failure`,
      };
    case "paths.claimed":
      return { glyph: "flag", text: `${event.node} claimed ${named(event.paths)}` };
    case "repair.started":
      return {
        glyph: "alert",
        text: `Sent a failed check back to ${event.nodes.join(", ")}`,
        details: [event.note],
      };
    case "limit.reset":
      return {
        glyph: "gauge",
        text: `Went on with ${event.nodes.join(", ")} after the usage limit`,
      };
    case "gate.passed":
      return {
        glyph: "check",
        text: `Passed the gate after ${stageName(proposal, event.stage).toLowerCase()}, with no surprise`,
      };
    case "node.asked":
      return { glyph: "waiting", text: `${event.node} asked a question`, details: [event.text] };
    case "node.told":
      return { glyph: "person", text: `Wrote to ${event.node}`, details: [event.text] };
    case "node.stop-requested":
      return { glyph: "stop", text: `Stopped ${event.node}` };
    case "node.dropped":
      return { glyph: "skip", text: `Dropped ${event.node}` };
    case "retry.dropped":
      return {
        glyph: "skip",
        text: `Dropped the retry of ${event.node}, and kept its earlier work`,
      };
    case "paths.granted":
      return { glyph: "person", text: `Granted ${named(event.paths)} to ${event.node}` };
    case "paths.dropped":
      return {
        glyph: "skip",
        text: `Dropped the change from ${event.node} to ${named(event.paths)}`,
      };
    case "worktrees.audited": {
      const edited = event.edits.filter(({ byHand }) => byHand).map(({ node }) => node);
      return edited.length > 0
        ? { glyph: "person", text: `Took in edits made by hand to ${edited.join(", ")}` }
        : undefined;
    }
    case "landing.started":
      return { glyph: "person", text: "Asked to land" };
    case "landing.stop-requested":
      return { glyph: "stop", text: "Stopped the landing" };
    case "run.discarded":
      return { glyph: "cross", text: "Discarded the run" };
    case "request.changed": {
      const { state, remote, branch, url } = event.request;
      if (state === "pushed" && !url)
        return { glyph: "flag", text: `Pushed to ${remote}/${branch}` };
      return state === "merged" || state === "closed"
        ? { glyph: "merge", text: `The pull request for ${branch} was ${state}` }
        : undefined;
    }
    case "landing.refused":
      return { glyph: "cross", text: "Did not land", details: [event.reason] };
    case "landing.proposed":
      if (event.urls.length === 0) return undefined;
      return {
        glyph: "merge",
        text: `Brought the work to ${plural(event.urls.length, "pull request")}`,
        details: event.urls,
      };
    case "run.landed":
      return { glyph: "merge", text: event.squash ? "Landed as one commit" : "Landed" };
    case "run.halted":
      return event.state === "stopped"
        ? undefined
        : { glyph: "unplugged", text: `The run was ${event.state}`, details: [event.reason] };
  }
}
