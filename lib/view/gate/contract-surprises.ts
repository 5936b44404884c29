import { contractsOf, type Clash } from "../../plan/contracts";
import type { CommandResult } from "../../plan/work";
import {
  changedDeclarations,
  comparisonIn,
  latestComparison,
  type Changed,
  type Comparison,
} from "../../run/contracts";
import { failureNote } from "../../run/failure-note";
import { latestProposal, stageRun, type Run } from "../../run/run";
import type { Stage } from "../../run/stages";
import { allOf } from "../../text/list";
import { allows, allowsFor, type Offer } from "./offers";
import { firstLines, type Surprise } from "./surprise";

const MAX_CARDS = 8;
const MAX_QUOTE = 200;

/** What was read from the declarations of `stage`'s merge or, unless it is `earlier`, of anything since. */
export function declarationSurprises(
  run: Run,
  stage: Stage | undefined,
  earlier: boolean,
): Surprise[] {
  const results = (stage && stageRun(run, stage).merge?.results) ?? [];
  const newest = latestComparison(run);
  const isPast = earlier || (stage && !stageRun(run, stage).merge?.results);
  const comparison = isPast ? comparisonIn(results) : stage && newest;
  return [
    ...(comparison ? contractSurprises(run, comparison, !earlier) : []),
    ...results.flatMap((result) => clashSurprises(run, result)),
  ];
}

function contractSurprises(run: Run, comparison: Comparison, isNewest: boolean): Surprise[] {
  const all = changedDeclarations(run, comparison).sort(
    (a, b) => Number(b.kind === "broken") - Number(a.kind === "broken"),
  );
  const cards = all.slice(0, MAX_CARDS).map((one): Surprise => {
    const blocks = one.kind === "broken" && comparison.required;
    const { path, approved, actual } = one;
    return {
      tone: blocks ? "danger" : "warn",
      glyph: blocks ? "cross" : "alert",
      title: titleOf(one),
      detail: detailOf(one, blocks),
      sides: { path, approved, actual },
      offers: isNewest ? [...sendBack(run, one, blocks), ...accept(run, one)] : [],
    };
  });
  const rest = all.slice(MAX_CARDS);
  if (rest.length === 0) return cards;
  const more: Surprise = {
    tone: "warn",
    glyph: "alert",
    title: `And ${rest.length} more, not as approved`,
    lines: rest.map((one) => ({
      path: one.path,
      text: `${titleOf(one)}.`,
      offers: isNewest ? accept(run, one) : [],
    })),
  };
  return [...cards, more];
}

function titleOf({ kind, name, actual, by }: Changed): string {
  if (kind === "unreadable") return `${name} is not checked, since its file does not parse`;
  const verb = actual === null ? "removed" : "changed";
  if (kind === "broken")
    return by ? `${by} ${verb} ${name}, which is frozen` : `${name} is frozen, and was ${verb}`;
  if (actual === null) return by ? `${by} did not declare ${name}` : `${name} is not declared`;
  return by ? `${by} declared ${name} differently from the plan` : `${name} differs from the plan`;
}

function detailOf({ kind, contracts, by }: Changed, blocks: boolean): string {
  const given = contracts.map((one) =>
    one.kind === "scaffold" ? "its scaffold" : `the contract ${one.name}`.trim(),
  );
  return [
    `As given by ${allOf(given)}.`,
    kind === "broken" && !by && "No worker's change explains it: look at edits and at the base.",
    kind === "broken" && !blocks && "An earlier release approved this run, so it is not blocked.",
  ]
    .filter(Boolean)
    .join(" ");
}

function sendBack(run: Run, { by, name, path, approved }: Changed, blocks: boolean): Offer[] {
  if (!by || !allowsFor(run, "retry", by)) return [];
  const quote = approved.includes("\n") || approved.length > MAX_QUOTE ? "." : `: ${approved}`;
  const note = `Declare ${name} in ${path} as the plan gives it${quote}`;
  const request: Offer["request"] =
    blocks && failureNote(run, by)
      ? { kind: "retry", retries: [{ node: by }], withOutput: true }
      : { kind: "retry", retries: [{ node: by, note }] };
  return [{ label: `Send it back to ${by}`, primary: true, request }];
}

function accept(run: Run, one: Changed): Offer[] {
  if (one.kind === "unreadable" || !allows(run, "amend") || isAccepted(run, one)) return [];
  const request: Offer["request"] = { kind: "amend", flags: {}, accept: [one.label] };
  return [{ label: "Accept as an amendment", request }];
}

/** The amendment that waits no longer gives it as it was approved. */
function isAccepted(run: Run, { contracts, approved }: Changed): boolean {
  const waiting = contractsOf(latestProposal(run).plan);
  const squeezed = (code: string): string => code.replace(/\s|\{\}|\.\.\./g, "");
  return contracts.every(({ kind, index, code }) => {
    const now = waiting.find((other) => other.kind === kind && other.index === index)?.code ?? "";
    return now !== code && !squeezed(now).includes(squeezed(approved));
  });
}

/** One for each set of workers, with every name that they share. */
function clashSurprises(run: Run, { clashes = [] }: CommandResult): Surprise[] {
  const nodesOf = ({ by }: Clash): string[] => [...new Set(by.map(({ node }) => node))];
  const teams = new Map(clashes.map((clash) => [nodesOf(clash).join(), nodesOf(clash)]));
  return [...teams].map(([key, nodes]) => {
    const shared = clashes.filter((clash) => nodesOf(clash).join() === key);
    const names = shared.map(({ name }) => name).join(", ");
    const what = shared.length === 1 ? names : `${shared.length} names`;
    const note = `Another worker of your wave also added ${names} to the same package. Use another name.`;
    return {
      tone: "warn",
      glyph: "merge",
      title: `${allOf(nodes)} each added ${what} to one package`,
      lines: firstLines(
        shared.flatMap(({ name, by }) => by.map((one) => ({ ...one, name }))),
        ({ name, node, path }) => ({ path, text: `${name}, by ${node}` }),
      ),
      offers: nodes
        .filter((node) => allowsFor(run, "retry", node))
        .map((node) => ({
          label: `Ask ${node} to rename`,
          request: { kind: "retry", retries: [{ node, note }] },
        })),
    };
  });
}
