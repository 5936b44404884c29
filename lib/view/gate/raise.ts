import { dispatches, nodeCeilingReached } from "../../run/ceilings";
import { isFinished, latestOutcome, spentBy, type NodeRun } from "../../run/node-run";
import { totalSpend, type Run } from "../../run/run";
import { formatCount, formatUsd } from "../format";
import type { Offer } from "./offers";

const counted = (unit: string) => (count: number) => `${formatCount(count)} ${unit}`;

const CEILINGS = {
  usd: { key: "maxUsd", say: formatUsd },
  tokens: { key: "maxTokens", say: counted("tokens") },
  dispatches: { key: "maxDispatches", say: counted("dispatches") },
  calls: { key: "maxCalls", say: counted("calls") },
  minutes: { key: "maxMinutes", say: (minutes: number) => `${minutes} minutes` },
} as const;
type Ceiling = keyof typeof CEILINGS;

/** A ceiling just above what was spent would stop the run again at once. */
const ROOM = 1.5;

/** Doubles each ceiling that holds the run up, as often as it takes to leave some room. */
export function raiseOffer(run: Run): Offer {
  const { budget, hash } = run.proposal;
  const { usd, tokens } = totalSpend(run);
  const totals: Partial<Record<Ceiling, number | null>> = {
    usd,
    tokens,
    dispatches: dispatches(run),
  };
  const metByNodes = [...run.nodes.values()].map((record) => ceilingMetBy(run, record));

  const raises = (Object.keys(CEILINGS) as Ceiling[]).flatMap((ceiling) => {
    const { key, say } = CEILINGS[ceiling];
    const [cap, spent] = [budget[key], totals[ceiling] ?? null];
    if (cap === null) return [];
    if (!metByNodes.includes(ceiling) && (spent === null || spent < cap)) return [];
    let raised = cap * 2 || 1;
    while (raised < (spent ?? 0) * ROOM) raised *= 2;
    return { key, raised, words: say(raised) };
  });
  return {
    label: `Raise to ${raises.map(({ words }) => words).join(", ")} and resume`,
    request: {
      kind: "approve",
      hash,
      budget: Object.fromEntries(raises.map(({ key, raised }) => [key, raised])),
    },
  };
}

function ceilingMetBy(run: Run, record: NodeRun): Ceiling | undefined {
  const end = latestOutcome(record)?.end;
  if (record.state === "over-budget" && end?.kind === "over-budget") return end.ceiling;
  if (isFinished(record) || !nodeCeilingReached(run, record)) return undefined;
  return (spentBy(record).calls ?? 0) >= run.proposal.budget.maxCalls ? "calls" : "minutes";
}
