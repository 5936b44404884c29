import type { Finding } from "../plan/finding";
import { hasErrors } from "../plan/finding";
import { layersOf } from "../plan/layers";
import { findOverlaps, type Overlap } from "../plan/overlap";
import type { ListedTask } from "../plan/task-list";
import { wavesOf } from "../plan/waves";
import type { Reading } from "./reading";

/** One entry of `validate --json`. */
export interface PlanSummary {
  file: string;
  format: Reading["format"];
  ok: boolean;
  waves: string[][];
  owns: Record<string, string[]>;
  layers: Record<string, number>;
  overlaps: Overlap[];
  findings: Finding[];
  /** Only for a task list. */
  tasks?: ListedTask[];
}

export function summarise(file: string, { format, plan, findings }: Reading): PlanSummary {
  const nodes = plan?.nodes ?? [];
  const waves = wavesOf({ nodes });
  const inWaves = new Set(waves.flat());
  const layers = layersOf(nodes, ({ declared }) => declared);
  return {
    file,
    format,
    ok: plan !== null && !hasErrors(findings),
    waves,
    owns: Object.fromEntries(
      nodes
        .filter(({ id }) => inWaves.has(id))
        .map(({ id, owns }) => [id, [...new Set(owns.map(({ path }) => path))].sort()]),
    ),
    layers: Object.fromEntries(
      nodes.filter(({ declared }) => declared).map(({ id }) => [id, layers.get(id) ?? 0]),
    ),
    overlaps: findOverlaps({ nodes }),
    findings,
    ...(plan?.taskList && { tasks: plan.taskList.tasks }),
  };
}
