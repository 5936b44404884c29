import * as z from "zod";
import type { Phase, Workflow } from "../../plan/design/overlay";
import type { Plan, PlanNode, Script } from "../../plan/plan";
import type { Findings } from "../findings";
import { checkCycles, withUniqueIds } from "../graph-rules";
import { emptyPlan, stated } from "../reading";
import { entriesOf, nodeIn, present, readShape } from "../shape";
import { limitNodes } from "../source/limits";
import { modelSchema, textSchema } from "./schema";

const MAX_PHASES = 12;

/** Loose, since the compiler writes many keys that the viewer has no use for. */
const workflowSchema = z.looseObject({
  schemaVersion: z.literal("2"),
  runId: textSchema,
  budget: z.looseObject({ totalDispatches: z.int().positive().optional() }).optional(),
  phases: z
    .array(
      z.looseObject({
        id: textSchema,
        kind: z.enum([
          "fanout-redundant",
          "fanout-blind",
          "fanout-readonly",
          "single-writer",
          "referee-fixture",
          "script",
        ]),
        pattern: z.string().optional(),
        agentType: z.string().optional(),
        modelTier: modelSchema.optional(),
        fanOut: z.int().min(1).max(16).optional(),
        writes: z.enum(["none", "worktree", "shared"]).optional(),
        marker: z.string().optional(),
        requires: z.array(z.string()).optional(),
        author: z.unknown().optional(),
        script: z.looseObject({ command: textSchema, author: z.unknown().optional() }).optional(),
      }),
    )
    .min(1, "expected at least one phase"),
});

export function readWorkflow(findings: Findings): Workflow {
  const workflow = readShape(workflowSchema, findings, {
    nodeAt: nodeIn(findings, "phases", "id"),
  });
  const written = entriesOf(workflow.phases);
  limitNodes(written.length);
  if (written.length > MAX_PHASES) {
    const message = `The workflow has ${written.length} phases; the limit is ${MAX_PHASES}.`;
    findings.error("SCHEMA", { path: ["phases"] }, message, "Split the workflow.");
  }

  const idOf = ([index, { id }]: (typeof written)[number]): string => id ?? `phase ${index + 1}`;
  const phases = written.map(([index, phase]) => {
    const id = idOf([index, phase]);
    const subject = { node: id, path: ["phases", index] };
    if (phase.author !== undefined || phase.script?.author !== undefined) {
      findings.error(
        "AP-AUTHOR-KIND",
        subject,
        `${id} has an author, which only a design's steps can.`,
        'Remove "author".',
      );
    }
    if (phase.kind === "script" && !phase.script) {
      findings.error(
        "SCHEMA",
        subject,
        `The script phase ${id} has no command.`,
        'Add "script.command".',
      );
    }
    const deps = present(phase.requires).flatMap((required) => {
      const providers = written.filter(([, { marker }]) => marker === required).map(idOf);
      if (providers.length === 0) {
        const message = `${id} requires "${required}", which no phase has as its marker.`;
        findings.error("AP-DEPENDS-UNKNOWN", subject, message, "Correct or remove it.");
      }
      return providers;
    });
    const {
      kind = "",
      pattern = "",
      agentType = "",
      modelTier = "",
      fanOut = 1,
      writes = "",
    } = phase;
    const command = phase.script?.command;
    return stated<Phase>({
      id,
      kind,
      pattern,
      agentType,
      modelTier,
      fanOut,
      writes,
      command,
      deps: [...new Set(deps)],
    });
  });

  const nodes = withUniqueIds(phases.map(phaseNode), findings);
  checkCycles(nodes, findings, "AP-DEPENDS-CYCLE");
  return {
    runId: workflow.runId ?? "",
    totalDispatches: workflow.budget?.totalDispatches ?? null,
    errors: findings
      .list()
      .flatMap(({ severity, message }) => (severity === "error" ? message : [])),
    phases: phases.map((phase, index) => ({ ...phase, id: nodes[index]?.id ?? phase.id })),
  };
}

/** A workflow by itself, as a graph to draw. */
export function workflowPlan({ runId, totalDispatches, phases }: Workflow): Plan {
  return {
    ...emptyPlan("design", runId || undefined),
    nodes: phases.map(phaseNode),
    budget: stated({ maxDispatches: totalDispatches ?? undefined }),
    viewOnly: true,
  };
}

function phaseNode({
  id,
  kind,
  pattern,
  agentType,
  modelTier,
  writes,
  command,
  deps,
}: Phase): PlanNode {
  const script: Script | undefined = command
    ? { command, shell: false, expectExit: [0], parse: "exit-only" }
    : undefined;
  return stated<PlanNode>({
    id,
    ...(kind === "script" || script ? { kind: "script", script } : { kind: "agent" }),
    declared: true,
    role: kind,
    wave: null,
    deps,
    task: pattern,
    owns: [],
    where: writes === "worktree" ? "worktree" : "primary",
    model: modelTier || undefined,
    agentType: agentType || undefined,
  });
}
