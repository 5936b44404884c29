import type { Overlay, Workflow } from "../plan/design/overlay";
import type { PlanNode } from "../plan/plan";
import { plural } from "./format";
import type { CardStatus } from "./scene";
import { NODE_MARKS, type Mark } from "./states";
import { STEP_MARKS } from "./step-view";

const RECORDED_MARKS = new Map<string, Mark>([
  ["done", NODE_MARKS.done],
  ["pending", NODE_MARKS.pending],
  ["green", { label: "Green", tone: "ok", glyph: "check" }],
  ["red", { label: "Red", tone: "danger", glyph: "cross" }],
  ["approved", { label: "Approved", tone: "ok", glyph: "check" }],
  ...Object.entries(STEP_MARKS),
]);

/** The statuses that a viewer bundle recorded. */
export function recordedOverlay(overlay?: Overlay): (node: PlanNode) => CardStatus {
  const statuses = new Map(Object.entries(overlay?.statuses ?? {}));
  return ({ id }) => {
    const label = statuses.get(id);
    if (label === undefined) return {};
    return { mark: RECORDED_MARKS.get(label) ?? { label, tone: "neutral", glyph: "unknown" } };
  };
}

export function phaseOverlay({ phases }: Workflow): (node: PlanNode) => CardStatus {
  return ({ id }) => {
    const phase = phases.find((candidate) => candidate.id === id);
    if (!phase) return {};
    const { kind, pattern, command, fanOut, modelTier, writes } = phase;
    return {
      look: kind === "script" ? "script" : "phase",
      dashed: kind === "script",
      summary: [kind, command ?? pattern].filter(Boolean).join(": "),
      swarm: fanOut > 1 ? fanOut : undefined,
      facts: [modelTier, writes && `writes ${writes}`].filter(Boolean),
    };
  };
}

export function workflowCaption({ runId, phases, totalDispatches }: Workflow): string {
  const budget =
    totalDispatches === null
      ? "no dispatch ceiling"
      : `at most ${plural(totalDispatches, "dispatch", "dispatches")}`;
  return [runId, plural(phases.length, "phase"), budget].filter(Boolean).join(" · ");
}
