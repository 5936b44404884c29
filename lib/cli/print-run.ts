import type { RunReport } from "../pages/run-report";
import type { Status } from "../run/status";
import { exactUsd } from "../text/dollars";
import { inert } from "../text/inert";
import { plural } from "../text/plural";
import { styled, table, word } from "./output";
import { describeProposal } from "./print-plan";

const TAIL_LINES = 15;

export function stateWord(state: string): string {
  if (["done", "landed"].includes(state)) return styled("green", state);
  if (["blocked", "failed", "out-of-scope", "over-budget"].includes(state))
    return styled("red", state);
  return styled(state === "running" ? "cyan" : state === "pending" ? "dim" : "yellow", state);
}

function heading({ run, state, wave, waiting, ...status }: Status): string {
  const reason = status.reason ?? waiting;
  const place = wave > 0 ? `, wave ${wave}` : "";
  return `${styled("bold", run)}: ${stateWord(state)}${place}${reason ? `\n${inert(reason)}` : ""}`;
}

/** The wave that has just ended, and what can be done about it. */
export function describeStop(report: RunReport): string {
  const { status, latest, checks, checkoutChanges } = report;
  const nodes = latest.map(({ id, state, files, calls }) => [
    inert(id),
    stateWord(state),
    plural(files, "file"),
    calls === undefined ? "" : calls === null ? "calls unknown" : plural(calls, "call"),
  ]);
  const body =
    status.state === "awaiting-approval"
      ? [
          describeProposal(report.proposal),
          report.rerun.length > 0 && inert(`Runs again: ${report.rerun.join(", ")}`),
        ]
      : [
          table(nodes),
          latest
            .flatMap(({ id, notes }) => notes.map((note) => inert(`  ${id}: ${note}`)))
            .join("\n"),
          checks.map(describeCheck).join("\n"),
          checkoutChanges.length > 0 &&
            styled("red", `Your checkout changed while workers ran: ${checkoutChanges.join(", ")}`),
        ];
  return [heading(status), ...body, nextSteps(report).join("\n")].filter(Boolean).join("\n\n");
}

export function describeStatus(report: RunReport): string {
  const { status } = report;
  const rows = status.nodes.map(({ id, wave, state, attempts, calls, ref }) => [
    String(wave ?? ""),
    inert(id),
    stateWord(state),
    String(attempts),
    attempts === 0 ? "" : String(calls ?? "unknown"),
    ref ?? "",
  ]);
  const head = ["Wave", "Node", "State", "Attempts", "Calls", "Work"].map((name) =>
    styled("dim", name),
  );
  const spend = `Spent: ${status.usd === null ? "unknown dollars" : exactUsd(status.usd)}, ${status.tokens ?? "unknown"} tokens`;
  const branch = inert(`Result: ${status.branch} at ${status.head.slice(0, 10)}`);
  return [
    heading(status),
    table([head, ...rows]),
    `${branch}\n${spend}`,
    nextSteps(report).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function describeCheck({ command, exit, required, tail }: RunReport["checks"][number]): string {
  if (exit === 0) return `  ${styled("green", "passed")} ${inert(command)}`;
  const output = tail
    .trimEnd()
    .split("\n")
    .slice(-TAIL_LINES)
    .map((line) => `    ${line}`);
  const label = styled(required ? "red" : "yellow", required ? "failed" : "failed (optional)");
  return `  ${label} ${inert(command)}\n${styled("dim", output.join("\n"))}`;
}

function nextSteps(report: RunReport): string[] {
  return [...(report.withdrawn ? [inert(report.withdrawn)] : []), ...waysOn(report)];
}

function waysOn({ status, proposal, latest, redBaseline, next, landed }: RunReport): string[] {
  const { run, state, nodes, pullRequests = [] } = status;
  const step = (command: string, rest = ""): string =>
    `  wavegate ${command} ${run} ${rest}`.trimEnd();
  const repairs = nodes.flatMap(({ id, state: own, outside, aides: subtasks = [] }) => {
    const culprit = subtasks.find((subtask) => subtask.state === "failed")?.id ?? id;
    const strays = [id, ...outside].map(word).join(" ");
    if (own === "out-of-scope") return [step("grant", strays), step("drop", strays)];
    return own === "failed"
      ? [
          step("logs", word(culprit)),
          step("retry", `${word(id)} --note "…"`),
          step("drop", word(id)),
        ]
      : [];
  });
  const takeOvers = latest
    .filter(({ state: own, worktrees }) => own === "failed" && worktrees.length > 0)
    .map(({ id, worktrees }) =>
      inert(`To finish ${id} yourself, edit ${worktrees.join(" and ")}, then resume.`),
    );
  const newBase = `--base ${word(proposal.repos[0].baseBranch ?? "HEAD")}`;

  switch (state) {
    case "awaiting-approval":
      return [
        'Nothing runs until you approve, here or in the dashboard ("wavegate"):',
        step("approve"),
        step("reject"),
      ];
    case "running":
      return ["The runner works on in the background:", step("status"), step("stop")];
    case "awaiting-continue":
      return [
        inert(`Next: ${next.join(", ")}. Review, then go on:`),
        step("diff"),
        step("continue"),
        step("end"),
      ];
    case "blocked":
      return [
        "Ways on:",
        ...repairs,
        step("resume", redBaseline ? "--waive-baseline" : ""),
        ...(redBaseline ? [`${step("amend", newBase)}   # once you have committed a fix`] : []),
        step("end"),
        ...takeOvers,
      ];
    case "over-budget":
      return [
        "Raise the ceiling, or end the run:",
        step("amend", `${/--max-\w+/.exec(status.reason ?? "")?.[0] ?? "--max-usd"} N`),
        step("end"),
      ];
    case "stopped":
    case "interrupted":
      return ["Ways on:", step("resume"), step("end")];
    case "done":
    case "ended":
      if (pullRequests.length > 0) return pullRequests.map((url) => inert(`Pull request: ${url}`));
      return [
        inert(`The work is on ${status.branch}. Review it, then land it:`),
        step("diff"),
        step("land", "[--squash | --pr]"),
      ];
    case "landed":
      return landed.map((place) => inert(`The work is in ${place}.`));
    default:
      return [];
  }
}
