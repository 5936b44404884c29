import { landedNotice, landingMessage, requestTitle } from "../../run/description";
import type { PullRequest } from "../../run/landing";
import { changedRepos, isBehind } from "../../run/requests";
import type { Run } from "../../run/run";
import { canLand } from "../run-overlay";
import type { Mark } from "../states";

/** Where a run's work goes, or has gone. */
export interface LandingView {
  /** Each repository that changed, and its branch that a landing moves. */
  targets: { label: string; dir: string; branch: string | null; request: RequestView | null }[];
  landed: boolean;
  notice: string | null;
  /** What the forms start from; `null` when the run cannot land now. */
  form: LandingForm | null;
}

export interface RequestView {
  mark: Mark;
  /** Such as `origin/topic`. */
  pushedTo: string;
  url: string | null;
  /** The address is that of a page which opens a request. */
  opens: boolean;
  behind: boolean;
}

export interface LandingForm {
  /** The IMPL document that can take the run's state and reports, and whether it is to. */
  record: { file: string; chosen: boolean } | null;
  squash: { message: string };
  pr: { title: string; message: string; remote: string; branch: string; draft: boolean };
  /** The form whose landing was refused, which opens by itself. */
  refused: "squash" | "pr" | null;
  /** The request exists, and keeps its own title unless given another. */
  updates: boolean;
  /** Changes with each push, after which what was typed for it must not be sent again. */
  pushed: string;
}

const REQUEST_MARKS: Record<PullRequest["state"], Mark> = {
  pushed: { label: "Pushed", tone: "warn", glyph: "flag" },
  draft: { label: "Draft", tone: "neutral", glyph: "waiting" },
  open: { label: "Open", tone: "ok", glyph: "waiting" },
  closed: { label: "Closed", tone: "danger", glyph: "cross" },
  merged: { label: "Merged", tone: "ok", glyph: "merge" },
};

export function hasOpenRequest(run: Run): boolean {
  if (run.requests.length === 0) return run.pullRequests.length > 0;
  return run.requests.some(({ state }) => state === "open" || state === "draft");
}

/** False for a run that was started from a tag, a commit or a remote's branch. */
export function hasBranchToLandOn(run: Run): boolean {
  const { repos, flags, config, plan } = run.proposal;
  const base = flags.base ?? config.base ?? plan.target ?? "HEAD";
  return base === "HEAD" || repos[0].baseBranch !== null || !changedRepos(run).includes(repos[0]);
}

export function landingView(run: Run): LandingView | null {
  const landed = run.closed === "landed";
  if (!landed && !canLand(run) && run.requests.length === 0) return null;
  const isStranded = !landed && !hasBranchToLandOn(run);
  const own = run.proposal.repos[0].branch;
  const advice = `This run did not start from a local branch. Open a pull request, or merge ${own} yourself.`;
  return {
    targets: changedRepos(run).map(({ name, label, dir, baseBranch, branch }, at) => {
      // The first release kept only the addresses.
      const url = run.requests.length === 0 ? run.pullRequests[at] : undefined;
      const old = url && { mark: REQUEST_MARKS.open, pushedTo: `origin/${branch}`, url };
      const request = run.requests.find(({ repo }) => repo === name);
      return {
        label,
        dir,
        branch: baseBranch ?? (isStranded && at === 0 ? null : "HEAD"),
        request: request
          ? requestView(run, request)
          : old
            ? { ...old, opens: false, behind: false }
            : null,
      };
    }),
    landed,
    notice: landed ? landedNotice(run) : isStranded ? advice : null,
    form: canLand(run) && !run.landing ? formOf(run) : null,
  };
}

function requestView(run: Run, request: PullRequest): RequestView {
  const { state, remote, branch, url } = request;
  return {
    mark: REQUEST_MARKS[state],
    pushedTo: `${remote}/${branch}`,
    url: url && /^https?:\/\//.test(url) ? url : null,
    opens: state === "pushed",
    behind: isBehind(run, request),
  };
}

function formOf(run: Run): LandingForm {
  const chosen = run.landingChoices;
  const { title, message = "", remote, branch, draft = false } = chosen.pr ? chosen : {};
  const [last] = run.requests;
  const updates = hasOpenRequest(run);
  const { plan, source, repos } = run.proposal;
  const file = source.file.startsWith(`${repos[0].dir}/`)
    ? source.file.slice(repos[0].dir.length + 1)
    : source.file;
  return {
    record: plan.format === "impl" ? { file, chosen: run.recordsPlan } : null,
    squash: {
      message:
        (chosen.squash && chosen.message) ||
        landingMessage(run, true, chosen.squash ? chosen.title : undefined),
    },
    pr: {
      title: title ?? (updates ? "" : requestTitle(run)),
      message,
      remote: remote ?? last?.remote ?? "",
      branch: branch ?? last?.branch ?? run.proposal.repos[0].branch,
      draft,
    },
    refused: !run.landingRefusal ? null : chosen.squash ? "squash" : chosen.pr ? "pr" : null,
    updates,
    pushed: run.requests.map(({ head, url }) => `${head} ${url}`).join(),
  };
}
