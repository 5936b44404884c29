import { headline } from "../plan/headline";
import type { PlanNode } from "../plan/plan";
import { listed } from "../text/list";
import { plural } from "../text/plural";
import { isInconclusive } from "../plan/work";
import { holds } from "./additions/addition";
import { stillToPass } from "./evidence";
import { changedPaths, hasSucceeded, latestOutcome, spentBy, workerAttempts } from "./node-run";
import { nodeRun, runStages, totalSpend, type Run } from "./run";
import { stageTitle, type Stage } from "./stages";
import { landingSubject } from "./subjects";

const NAMED_TASKS = 5;
const REPORT_LENGTH = 1_500;
const LOCKFILE =
  /(^|\/)([^/]+\.lockb?|[^/]+[-.]lock\.(json|ya?ml)|npm-shrinkwrap\.json|go\.sum|gradle\.lockfile|Package\.resolved|requirements[^/]*\.txt)$/;

const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, " ").trim();

function mergedStages(run: Run): Stage[] {
  return runStages(run).filter((stage) => stage.nodes.some(({ id }) => run.contents.work.has(id)));
}

function workLines(run: Run, stage: Stage): string[] {
  return stage.nodes.flatMap((node) => {
    const record = nodeRun(run, node.id);
    if (!hasSucceeded(record)) return [];
    const count = plural(changedPaths(record).length, "file");
    return oneLine(`- ${node.id}: ${headline(node) || "no description"} (${count})`);
  });
}

export function runTitle(run: Run): string {
  return oneLine(run.proposal.plan.title);
}

/** The message of the commit that lands a run, unless a person writes one. */
export function landingMessage(run: Run, squash: boolean, title?: string): string {
  const own = squash && !title && soleMessage(run);
  if (own) return own;
  const subject = squash
    ? runTitle(run)
    : `Merge ${run.proposal.repos[0].branch}: ${runTitle(run)}`;
  const work = mergedStages(run).flatMap((stage) => workLines(run, stage));
  return [title ?? subject, "", ...work, "", `Wavegate-Run: ${run.id}`, ""].join("\n");
}

export function requestTitle(run: Run): string {
  return soleMessage(run)?.split("\n")[0] ?? runTitle(run);
}

/** Where one worker made the whole change, its own words describe it. */
function soleMessage(run: Run): string | undefined {
  const [only, second] = mergedNodes(run).flatMap(({ id }) =>
    nodeRun(run, id).work.filter(({ changes }) => changes.length > 0),
  );
  return second ? undefined : only?.message;
}

function mergedNodes(run: Run): PlanNode[] {
  return mergedStages(run)
    .flatMap(({ nodes }) => nodes)
    .filter(({ id }) => hasSucceeded(nodeRun(run, id)));
}

export function lockfilesAmong(files: { path: string }[]): string[] {
  return files.map(({ path }) => path).filter((path) => LOCKFILE.test(path));
}

/** What is left for a person to do after the landing, if anything. */
export function landedNotice(run: Run): string | null {
  return [installNotice(run), untickedNotice(run)].filter(Boolean).join(" ") || null;
}

function untickedNotice({ unticked = [], proposal }: Run): string | null {
  if (unticked.length === 0) return null;
  const titles = unticked.map((title) => `"${oneLine(title).slice(0, 80)}"`);
  return `${proposal.plan.taskList?.file} could not be ticked for ${listed(titles, NAMED_TASKS)}. See to that yourself, or a new run does the work again.`;
}

function installNotice(run: Run): string | null {
  const files = mergedNodes(run).flatMap(({ id }) => changedPaths(nodeRun(run, id)));
  const edits = run.additions.all.filter((one) => holds(run.contents, one));
  const lockfiles = new Set([
    ...lockfilesAmong(files),
    ...edits.flatMap((one) => one.lockfiles ?? []),
  ]);
  if (lockfiles.size === 0) return null;
  return `${[...lockfiles].join(", ")} changed, so dependencies need installing in your checkout.`;
}

function reportLines(run: Run): string[] {
  return mergedNodes(run).flatMap(({ id }) => {
    const { notes, verification } = latestOutcome(nodeRun(run, id))?.report ?? {};
    const words = [notes, verification].filter(Boolean).join("\n\n").slice(0, REPORT_LENGTH);
    return words ? [`**${oneLine(id)}**`, verbatim(words)] : [];
  });
}

/** In a code block, a worker's "Fixes #1" closes no issue, and its "@team" calls nobody. */
function verbatim(text: string): string {
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map((t) => t.length)) + 1);
  return `${fence}text\n${text}\n${fence}`;
}

/** Puts the description under the template's own heading for it, or else above the template. */
export function withinTemplate(body: string, template: string | null): string {
  if (!template?.trim()) return body;
  const heading = /^#+ .*\b(summary|description|what|changes|overview)\b.*$/im.exec(template);
  if (!heading) return `${body}\n\n---\n\n${template}`;
  const at = heading.index + heading[0].length;
  return `${template.slice(0, at)}\n\n${body.replace(/^### Summary\n+/m, "")}\n${template.slice(at)}`;
}

/** Markdown: what merged, its reports, the acceptance list, the last checks, and the cost. */
export function pullRequestBody(run: Run): string {
  const stages = mergedStages(run);
  const { results } = stillToPass(run, landingSubject(run));
  const checks = results.map((result) => {
    const { command, exit, contracts: { standings = [] } = {} } = result;
    const holding = standings.filter(({ state }) => state === "holding").length;
    const passed = isInconclusive(result) ? `${holding} of ${standings.length} holding` : "passed";
    return oneLine(`- ${exit === 0 ? passed : `failed with ${exit}`}: \`\` ${command} \`\``);
  });
  const { usd, tokens, calls, ms } = totalSpend(run);
  const reports = reportLines(run);
  const acceptance = run.proposal.plan.dossier.acceptance.map((item) => oneLine(`- [ ] ${item}`));
  const silent = [...run.nodes].filter(
    ([, record]) => workerAttempts(record).length > 0 && spentBy(record).usd === null,
  );
  return [
    "### Summary",
    ...(run.proposal.plan.issue ? [`Refers to ${run.proposal.plan.issue}`] : []),
    ...stages.flatMap((stage) => [`**${stageTitle(stage)}**`, workLines(run, stage).join("\n")]),
    ...(reports.length > 0 ? ["### Workers' reports", ...reports] : []),
    ...(acceptance.length > 0 ? ["### Acceptance", acceptance.join("\n")] : []),
    "### Checks",
    checks.join("\n") || "Not checked: the plan has no checks.",
    "### Cost",
    [
      `- Dollars: ${usd === null ? "unknown" : `${silent.length > 0 ? "at least " : ""}$${usd.toFixed(2)}`}`,
      `- Tokens: ${tokens ?? "unknown"}`,
      `- Tool calls: ${calls ?? "unknown"}`,
      `- Worker time: ${(ms / 60_000).toFixed(1)} minutes`,
    ].join("\n"),
    `Wavegate run \`${run.id}\`.`,
  ].join("\n\n");
}
