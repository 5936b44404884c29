import { aidesOf, authorId, type Aide } from "../plan/aides";
import type { PlanNode } from "../plan/plan";
import { describeProblem, latestOutcome } from "../run/node-run";
import { nodeRun, type Run } from "../run/run";
import { hasLost } from "../run/swarm";
import type { AideLine, NodeDetails, NodeRef } from "./node-details";
import { NODE_MARKS, type Mark } from "./states";

const WON: Mark = { label: "Won", tone: "ok", glyph: "flag" };
const LOST: Mark = { label: "Cannot win", tone: "warn", glyph: "cross" };

export function aideMark(run: Run, aide: Aide): Mark {
  const record = nodeRun(run, aide.id);
  if (nodeRun(run, aide.serves).winner === aide.id) return WON;
  return aide.duty === "candidate" && hasLost(record) ? LOST : NODE_MARKS[record.state];
}

/** A swarm's candidates, or a step's author and verification. */
export function aideLines(run: Run, node: PlanNode): AideLine[] {
  return aidesOf(node).map((aide) => {
    const record = nodeRun(run, aide.id);
    const remark = record.skipReason ?? describeProblem("It", record) ?? refereesReason(run, aide);
    return { id: aide.id, title: aide.id, mark: aideMark(run, aide), remark };
  });
}

function refereesReason(run: Run, { id, serves }: Aide): string | undefined {
  const swarm = nodeRun(run, serves);
  if (swarm.winner !== id) return undefined;
  const { winner, reason } = (latestOutcome(swarm)?.result ?? {}) as Record<string, unknown>;
  return winner === id && typeof reason === "string" ? `The referee says: ${reason}` : undefined;
}

/** An aide is not in the graph, so its details lead back to the node that it serves. */
export function asAide(details: NodeDetails, { duty, serves }: Aide): NodeDetails {
  const { how, when } = details;
  const ref = (id: string): NodeRef => ({ id, title: id });
  const runs = ({ purpose }: { purpose: string }): boolean =>
    duty === "candidate" || (duty === "verification" && purpose !== "Script");
  return {
    ...details,
    kind: `${duty[0]?.toUpperCase()}${duty.slice(1)} for ${serves}`,
    when: {
      ...when,
      after: duty === "verification" ? [ref(authorId(serves))] : when.after,
      before: [ref(serves)],
    },
    how: { ...how, commands: how.commands.filter(runs) },
  };
}
