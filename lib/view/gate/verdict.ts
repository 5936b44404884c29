import { subtasksOf } from "../../plan/design/subtasks";
import type { PlanNode } from "../../plan/plan";
import { withoutLines } from "../../plan/without-lines";
import { hasOpenAdditions } from "../../run/additions/addition";
import { sameValue } from "../../run/amendment";
import { failureCause } from "../../run/node-run";
import type { Proposal } from "../../run/proposal";
import { changedRepos, isInReview } from "../../run/requests";
import { currentStage, nodeRun, redBaseline, stageRun, type Run } from "../../run/run";
import { isAuthoring, openMembers } from "../../run/schedule-nodes";
import { authoringStage } from "../../run/stages";
import { budgetChanges } from "../budget-fields";
import { plural } from "../format";
import { canLand } from "../run-overlay";
import { situationOf } from "../situation";
import { RUN_MARKS, type Mark } from "../states";
import { runUrl } from "../urls";
import { additionOffers } from "./additions";
import type { Focus } from "./focus";
import { hasBranchToLandOn, hasOpenRequest } from "./landing";
import { allows, allowsFor, type Offer } from "./offers";
import { raiseOffer } from "./raise";
import type { Surprise } from "./surprise";
import { gateUrl } from "./urls";

/** Where the run stands, and the way on from there. There always is one. */
export interface Verdict {
  mark: Mark;
  title: string;
  detail: string | null;
  /** The likeliest last. */
  offers: Offer[];
  link?: { label: string; href: string };
}

export function verdictOf(run: Run, focus: Focus, surprises: Surprise[]): Verdict {
  const { state, title, detail, next } = situationOf(run);
  const unexpected = surprises.length;
  const counted = unexpected > 0 && (state === "awaiting-continue" || state === "done");
  const now = {
    mark: RUN_MARKS[state],
    title,
    detail: counted ? `${plural(unexpected, "surprise")}. ${detail}` : detail,
    offers: [],
  };
  const offering = (...offers: Offer[]): Verdict => ({
    ...now,
    offers: offers.map((offer, index) => ({ primary: index === offers.length - 1, ...offer })),
  });

  if (focus.earlier) {
    const link = { label: "Back to the latest", href: gateUrl(run.id) };
    return {
      ...now,
      mark: { label: "Earlier", tone: "neutral", glyph: "flag" },
      title: `${focus.title}, for the record`,
      detail: `Now: ${title}.`,
      link,
    };
  }
  if (run.landing) {
    const offers: Offer[] = run.landingStopped
      ? []
      : [{ label: "Stop", request: { kind: "stop" } }];
    return { ...now, mark: RUN_MARKS.running, detail, offers };
  }

  switch (state) {
    case "awaiting-approval":
      return approval(run, now);
    case "running":
      return run.stopRequested
        ? now
        : offering({ label: "Stop", primary: false, request: { kind: "stop" } });
    case "awaiting-continue":
      return offering({
        label: next ? `Continue to ${next}` : "Continue",
        request: { kind: "continue" },
      });
    case "stopped":
    case "interrupted":
      return offering({ label: "Resume", request: { kind: "resume" } });
    case "blocked": {
      const offers = unblocking(run);
      const isAboutWave = !run.halt && run.nodes.size > 0 && !hasOpenAdditions(run);
      const causes = surprises.filter(({ tone }) => tone === "danger");
      return {
        ...now,
        title: isAboutWave ? `${focus.title} is blocked` : title,
        detail: causes.map((cause) => `${cause.title}.`).join(" ") || detail,
        offers,
        link: offers.length > 0 ? undefined : { label: "Choose a repair", href: "#surprises" },
      };
    }
    case "over-budget":
      return offering(raiseOffer(run));
    default:
      if (!canLand(run)) return { ...now, link: { label: "All runs", href: "/" } };
      return {
        ...offering(...landings(run)),
        ...(run.landingRefusal && { mark: RUN_MARKS.blocked, title: "Not landed", detail }),
      };
  }
}

function landings(run: Run): Offer[] {
  const branches = [...new Set(changedRepos(run).map(({ baseBranch }) => baseBranch ?? "HEAD"))];
  const local: Offer[] = [
    { label: "Squash and land", request: { kind: "land", squash: true } },
    { label: `Land on ${branches.join(" and ")}`, request: { kind: "land" } },
  ];
  if (!hasBranchToLandOn(run)) local.length = 0;
  const request = { kind: "land", pr: true } as const;
  if (!hasOpenRequest(run)) return [{ label: "Open pull request", request }, ...local];
  return [...local, { label: "Update pull request", request, primary: !isInReview(run) }];
}

/** Resuming is named for what it will do, and is not offered where it would change nothing. */
function unblocking(run: Run): Offer[] {
  const resume = (label: string): Offer[] =>
    allows(run, "resume") ? [{ label, request: { kind: "resume" } }] : [];
  if (run.halt) return resume("Resume");
  if (hasOpenAdditions(run)) return additionOffers(run);
  if (redBaseline(run).length > 0) {
    const base = run.proposal.repos[0].baseBranch ?? "HEAD";
    return [
      ...resume("Check again"),
      { label: `Move to the latest ${base}`, request: { kind: "amend", flags: { base } } },
      { label: "Waive and start", primary: true, request: { kind: "resume", waiveBaseline: true } },
    ];
  }
  const stage = currentStage(run);
  if (stage && stageRun(run, stage).merge?.results && !isAuthoring(run))
    return resume("Check again");
  const open = stage ? [authoringStage(run.proposal.plan), stage] : [];
  const members = open.flatMap((one) => openMembers(run, one));
  const hasFailed = ({ id }: PlanNode): boolean => nodeRun(run, id).state === "failed";
  // Resuming gives another go to a swarm's candidates that failed, but not to those that strayed.
  const mayGoBetter = (node: PlanNode): boolean =>
    failureCause(nodeRun(run, node.id)) !== "swarm" || subtasksOf(node).some(hasFailed);
  const isWorthIt = members.some(({ node }) => hasFailed(node) && mayGoBetter(node));
  const failed = members.flatMap(({ node }) => (hasFailed(node) ? node.id : []));
  const canRetry = failed.every((id) => allowsFor(run, "retry", id));
  const offers = isWorthIt ? resume("Retry what failed") : [];
  return canRetry ? offers.map((offer) => ({ ...offer, failed })) : offers;
}

/** Other ceilings, or a check that is no longer required, fit in a line and are approved here. */
function approval(run: Run, now: Verdict): Verdict {
  const proposal = run.amendment?.proposal;
  const terms = ({ plan, settings, repos }: Proposal): unknown => {
    const checks = plan.checks.map((check) => ({ ...check, required: undefined }));
    return [{ ...withoutLines(plan), checks }, settings, repos];
  };
  if (
    !proposal ||
    proposal.hash === run.proposal.hash ||
    run.amendment?.rerun.length ||
    !sameValue(terms(proposal), terms(run.proposal))
  ) {
    return {
      ...now,
      detail: "Nothing runs until you approve.",
      link: { label: "Review the plan", href: runUrl(run.id) },
    };
  }
  const checks = proposal.plan.checks
    .filter(({ required }, index) => required !== run.proposal.plan.checks[index]?.required)
    .map(
      ({ command, required }) =>
        `"${command}" ${required ? "is required again" : "still runs, but no longer has to pass"}.`,
    );
  const onlyChecks = checks.length > 0 && sameValue(run.proposal.budget, proposal.budget);
  const ceilings = onlyChecks ? [] : [budgetChanges(run.proposal.budget, proposal.budget)];
  return {
    ...now,
    title: checks.length > 0 ? "Approve the change to the checks" : "Approve the new budget",
    detail: [...checks, ...ceilings].join(" "),
    offers: [
      { label: "Keep the old one", request: { kind: "reject" } },
      { label: "Approve", primary: true, request: { kind: "approve", hash: proposal.hash } },
    ],
  };
}
