import type { PlanNode } from "../../plan/plan";
import { latestOutcome } from "../../run/node-run";
import { nodeRun, stageRun, type Run } from "../../run/run";
import type { Stage } from "../../run/stages";
import { allows, type Offer } from "./offers";
import type { Surprise } from "./surprise";

/** The folders in which the sandbox stopped a command or a worker, with the way to open them. */
export function sandboxSurprises(run: Run, stages: Stage[], nodes: PlanNode[]): Surprise[] {
  const outcomes = nodes
    .map(({ id }) => nodeRun(run, id))
    .flatMap((record) => (record.state === "failed" && latestOutcome(record)) || []);
  const refused = [
    ...(run.baselineWaived ? [] : (run.baseline ?? [])),
    ...stages.flatMap((stage) => stageRun(run, stage).merge?.results ?? []),
    ...(run.landingRefusal?.results ?? []),
    ...outcomes,
    ...outcomes.flatMap(({ commands }) => commands),
  ].flatMap(({ refusedFolder }) => refusedFolder ?? []);

  const { flags, config } = run.proposal;
  const declared = flags.caches ?? config.caches ?? [];
  const folders = [...new Set(refused)].filter((folder) => !declared.includes(folder));
  if (folders.length === 0) return [];
  const request: Offer["request"] = { kind: "amend", flags: { caches: [...declared, ...folders] } };
  return [
    {
      tone: "warn",
      glyph: "alert",
      title: "The sandbox refused a write",
      detail: "Only the worktree, /tmp and known caches are writable in it.",
      lines: folders.map((path) => ({ path, text: "" })),
      offers: allows(run, "amend")
        ? [{ label: `Let workers and checks write ${folders.length > 1 ? "them" : "it"}`, request }]
        : [],
    },
  ];
}
