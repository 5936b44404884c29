// Draws in the terminal what the gate page draws, from the same lists.
import { inert } from "../text/inert";
import { plural } from "../text/plural";
import { describeStanding, type ContractStanding } from "../view/contracts";
import type { CheckView } from "../view/gate/checks";
import type { Gate } from "../view/gate/gate";
import type { Offer } from "../view/gate/offers";
import type { Surprise } from "../view/gate/surprise";
import type { WorkerView } from "../view/gate/workers";
import type { Tone } from "../view/states";
import { commandFor, commandLine } from "./command-line";
import { lines, stateWord, styled, table, word } from "./output";
import { handsOnOffers } from "./print-hands-on";

const TAIL_LINES = 15;

export type Way = [command: string, label: string];

export function indent(text: string, by = "  "): string {
  return text.replace(/^(?=.)/gm, by);
}

function toned(tone: Tone, text: string): string {
  if (tone === "danger") return styled("red", text);
  return tone === "warn" ? styled("yellow", text) : inert(text);
}

/** As comments, so that a whole line can be pasted. */
export function describeWays(ways: Way[]): string {
  const comment = (label: string): string => styled("dim", `# ${label.replaceAll("\n", " ")}`);
  return lines(...[...new Map(ways)].map(([command, label]) => `  ${command}   ${comment(label)}`));
}

function waysOf(run: string, offers: Offer[] = []): Way[] {
  return offers.map(({ request, label }) => [commandFor(run, request), label]);
}

export function describeWorkers({ workers, groups }: Gate): string {
  const filesOf = (id: string): string => {
    const files = groups.find(({ worker }) => worker?.id === id)?.files;
    // In a whole run, a file that several changed is in the group of none.
    const shared = groups
      .flatMap((group) => (group.worker ? [] : group.files))
      .filter(({ authors }) => authors?.includes(id));
    return files
      ? plural(new Set([...files, ...shared].map(({ label }) => label)).size, "file")
      : "";
  };
  return table(
    workers.map(({ id, state, facts }) => [
      inert(id),
      stateWord(state),
      filesOf(id),
      styled("dim", facts.join(", ")),
    ]),
  );
}

export function describeReports({ workers }: Gate): string {
  const reports = workers.map(
    ({ id, report }) => report?.notes && `${id} reports: ${report.notes}`,
  );
  return indent(inert(lines(...reports)));
}

export function describeChecks({ checks }: Gate): string {
  return typeof checks === "string" ? `  ${inert(checks)}` : lines(...checks.map(describeCheck));
}

function describeCheck({ command, mark, rewrite }: CheckView): string {
  const label = mark.label.toLowerCase();
  const isPass = label === "passed";
  const aside = rewrite ? ` ${styled("yellow", `(${rewrite})`)}` : "";
  return `  ${isPass ? styled("green", label) : toned(mark.tone, label)} ${inert(command)}${aside}`;
}

function describeOutput(check: CheckView): string {
  const tail = check.tail.trimEnd().split("\n").slice(-TAIL_LINES).join("\n");
  return lines(describeCheck(check), tail && styled("dim", indent(tail, "    ")));
}

function describeSides({ path, approved, actual }: NonNullable<Surprise["sides"]>): string {
  const side = (title: string, code: string): string =>
    lines(styled("dim", title), indent(inert(code)));
  return indent(
    lines(side("Approved:", approved), side(`Actual, in ${path}:`, actual ?? "Not there.")),
  );
}

export function describeContracts(standings: ContractStanding[] = []): string {
  const all = inert(standings.map(describeStanding).join("\n"));
  return all && `Contracts:\n${indent(all)}`;
}

export function describeSurprise({ run, workers }: Gate, surprise: Surprise): string {
  const { tone, title, detail, outputs = [], offers, repair } = surprise;
  const listed = surprise.lines ?? [];
  const onlyPaths = listed.length > 0 && listed.every(({ path, text }) => path && !text);
  const worker = workers.find(({ id }) => id === repair);
  return lines(
    toned(tone, onlyPaths ? `${title}: ${listed.map(({ path }) => path).join(", ")}` : title),
    detail && indent(inert(detail)),
    ...(onlyPaths ? [] : listed).map(({ path, text }) =>
      indent(inert([path, text].filter(Boolean).join("  "))),
    ),
    surprise.sides && describeSides(surprise.sides),
    ...outputs.map(describeOutput),
    describeWays([
      ...listed.flatMap((line) => waysOf(run, line.offers?.toReversed())),
      ...waysOf(run, offers),
      ...outputs.flatMap((check) => wholeOutput(run, check)),
      ...(worker ? repairsOf(run, worker) : []),
    ]),
  );
}

function wholeOutput(run: string, { output, tail }: CheckView): Way[] {
  return output && tail
    ? [[commandLine(run, "output", word(output)), "Read its whole output"]]
    : [];
}

function repairsOf(run: string, worker: WorkerView): Way[] {
  const { id, canRetry, dependents, earlier, worktrees } = worker;
  const ways: (Way | false)[] = [
    [commandLine(run, "logs", word(id)), "Read its transcript"],
    canRetry && [commandLine(run, "retry", word(id), '--note "…"'), "Run it again"],
    !!earlier?.canKeep && [
      commandLine(run, "drop", word(id), "--keep-earlier"),
      `Keep attempt ${earlier.attempt}, and discard what it did since`,
    ],
    dependents !== null && [
      commandLine(run, "drop", word(id)),
      earlier
        ? `Go on without any of its work, even attempt ${earlier.attempt}`
        : "Go on without its work",
    ],
    worktrees.length > 0 && [
      commandLine(run, "resume"),
      `To finish ${id} yourself, edit ${worktrees.join(" and ")}, then resume`,
    ],
  ];
  return ways.filter((way) => way !== false);
}

/** The likeliest first, since a terminal is read from the top. */
export function describeWaysOn(gate: Gate): string {
  const { run, verdict, outlook, groups } = gate;
  const [latest] = outlook.rewinds;
  const record = outlook.landing?.form?.record;
  const ways: (Way | false | null | undefined)[] = [
    groups.some(({ files }) => files.length > 0) && [commandLine(run, "diff"), "Read the changes"],
    ...waysOf(run, verdict.offers.toReversed()),
    record &&
      (record.chosen
        ? [commandLine(run, "land", "--no-record"), `Land, and leave ${record.file} as it is`]
        : [
            commandLine(run, "land", "--record"),
            `Land, and write the state and reports into ${record.file}`,
          ]),
    ...waysOf(run, handsOnOffers(gate)),
    outlook.amendHref !== null && [
      commandLine(run, "amend", word(outlook.planFile)),
      "After you edit the plan",
    ],
    latest && [commandLine(run, "rewind", String(latest.wave)), `Go back to ${latest.label}`],
    outlook.canEnd && [commandLine(run, "end"), "Run no more waves"],
    outlook.canDiscard && [commandLine(run, "discard"), "Give the run up"],
  ];
  const possible = ways.flatMap((way) => (way ? [way] : []));
  return possible.length > 0 ? `Ways on:\n${describeWays(possible)}` : "";
}
