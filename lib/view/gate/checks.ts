import type { CommandResult } from "../../plan/work";
import { runStages, stageRun, type Run } from "../../run/run";
import { NO_CHECKS, NOT_CHECKED, standingOfResult } from "../checked";
import { markOfStandings } from "../contracts";
import { formatDuration, plural } from "../format";
import { NODE_MARKS, type Mark } from "../states";
import type { Focus } from "./focus";
import { logUrl } from "./urls";

export interface CheckView {
  command: string;
  mark: Mark;
  facts: string;
  /** What it did to tracked files. The facts have this too. */
  rewrite?: string;
  /** The end of its output. */
  tail: string;
  logHref?: string;
  /** What `wavegate output` calls the same log. */
  output?: string;
}

function markOf({ exit, required, contracts }: CommandResult): Mark {
  if (exit === 0 && contracts) return markOfStandings(contracts.standings);
  if (exit === 0) return { ...NODE_MARKS.done, label: "Passed" };
  return required
    ? NODE_MARKS.failed
    : { label: "Failed, not required", tone: "warn", glyph: "alert" };
}

/** A log's folder and number, which tell it from every other of its run. */
export function outputName(log: string): string {
  return log.replace(/^(.*\/)?([^/]+)\/command-(\d+)\.log$/, "$2/$3");
}

/** No surprise, since every check was given the true files and a policy may pass the gate. */
function describeRewrite({ rewrote: [first, ...others] = [] }: CommandResult): string | undefined {
  const more = others.length > 0 ? ` and ${plural(others.length, "other")}` : "";
  return first && `changed ${first}${more}, which was undone`;
}

export function checkView(run: Run, result: CommandResult): CheckView {
  const { command, exit, ms, tail, log } = result;
  const repo =
    run.proposal.repos.length > 1 &&
    run.proposal.repos.find(({ name }) => name === result.repo)?.label;
  const rewrite = describeRewrite(result);
  const facts = [repo, exit !== 0 && `exit ${exit}`, formatDuration(ms), rewrite]
    .filter(Boolean)
    .join(" · ");
  return {
    command,
    mark: markOf(result),
    facts,
    rewrite,
    tail,
    logHref: log && logUrl(run.id, log),
    output: log && outputName(log),
  };
}

/** Those of a refused landing's own trees, since what the result passed says nothing of them. */
function checksOfResult(run: Run): CheckView[] {
  const refused = run.landingRefusal?.results ?? [];
  if (refused.length > 0) return refused.map((result) => checkView(run, result));
  const { results, missing } = standingOfResult(run);
  const tail = run.landed ? "It never ran on what landed." : "Landing runs it first.";
  return [
    ...results.map((result) => checkView(run, result)),
    ...missing.map(({ command }) => ({ command, mark: NOT_CHECKED, facts: "", tail })),
  ];
}

/** The checks of the tree that the stages in focus made or read, or why there are none. */
export function checksOf(run: Run, { stages, whole }: Focus): CheckView[] | string {
  if (run.proposal.plan.checks.length === 0) return NO_CHECKS;
  if (whole) return checksOfResult(run);
  const reached = runStages(run).findIndex((one) => one === stages.at(-1));
  const stage = runStages(run).findLast(({ merges }, index) => merges && index <= reached);
  const results = stage && stageRun(run, stage).merge?.results;
  if (!results) return "Not run yet. Checks run on the merged wave.";
  return results.length > 0
    ? results.map((result) => checkView(run, result))
    : "Not checked yet. The checks run once the whole wave has merged.";
}
