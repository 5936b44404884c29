import { subtasksOf, authorId, type Subtask } from "../plan/design/subtasks";
import type { PlanNode } from "../plan/plan";
import { hasLost } from "../run/design/swarm";
import { describeProblem, latestOutcome } from "../run/node-run";
import { nodeRun, type Run } from "../run/run";
import type { SubtaskLine, NodeDetails, NodeRef } from "./node-details";
import { NODE_MARKS, type Mark } from "./states";

const WON: Mark = { label: "Won", tone: "ok", glyph: "flag" };
const LOST: Mark = { label: "Cannot win", tone: "warn", glyph: "cross" };

export function subtaskMark(run: Run, subtask: Subtask): Mark {
  const record = nodeRun(run, subtask.id);
  if (nodeRun(run, subtask.serves).winner === subtask.id) return WON;
  return subtask.duty === "candidate" && hasLost(record) ? LOST : NODE_MARKS[record.state];
}

/** A swarm's candidates, or a step's author and verification. */
export function subtaskLines(run: Run, node: PlanNode): SubtaskLine[] {
  return subtasksOf(node).map((subtask) => {
    const record = nodeRun(run, subtask.id);
    const remark =
      record.skipReason ?? describeProblem("It", record) ?? refereesReason(run, subtask);
    return { id: subtask.id, title: subtask.id, mark: subtaskMark(run, subtask), remark };
  });
}

function refereesReason(run: Run, { id, serves }: Subtask): string | undefined {
  const swarm = nodeRun(run, serves);
  if (swarm.winner !== id) return undefined;
  const { winner, reason } = (latestOutcome(swarm)?.result ?? {}) as Record<string, unknown>;
  return winner === id && typeof reason === "string" ? `The referee says: ${reason}` : undefined;
}

/** A subtask is not in the graph, so its details lead back to the node that it serves. */
export function asSubtask(details: NodeDetails, { duty, serves }: Subtask): NodeDetails {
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
