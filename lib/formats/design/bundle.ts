import * as z from "zod";
import type { Overlay } from "../../plan/design/overlay";
import type { Plan, PlanNode } from "../../plan/plan";
import { Findings } from "../findings";
import { emptyPlan, stated, type ReadOptions } from "../reading";
import { readShape, type Salvaged } from "../shape";
import { Unreadable } from "../source/limits";
import { parseSource } from "../source/parse";
import { isRecord, partOf } from "../source/source";
import { readDesign } from "./read-design";
import { readWorkflow, workflowPlan } from "./workflow";

const withStatus = z
  .record(z.string(), z.looseObject({ status: z.string().optional() }))
  .optional();
const stateSchema = z.looseObject({
  waves: withStatus,
  builders: z.record(z.string(), z.unknown()).optional(),
  approvals: z.record(z.string(), z.boolean()).optional(),
  gates: z.record(z.string(), z.looseObject({ green: z.boolean().optional() })).optional(),
  steps: withStatus,
});
type State = Salvaged<z.output<typeof stateSchema>>;

/** A design with what was recorded about it. Only the design's own errors make it invalid. */
export function readBundle(
  findings: Findings,
  options: ReadOptions,
): { plan: Plan; overlay: Overlay } {
  const hasDesign = (partOf(findings.source, ["design"]).value ?? null) !== null;
  const main = hasDesign ? "design" : "workflow";

  function readPart<Part>(key: string, read: (findings: Findings) => Part): Part | undefined {
    const report = key === main ? "error" : "warn";
    const { value: written, place } = partOf(findings.source, [key]);
    if ((written ?? null) === null && key !== main) return undefined;
    try {
      const isFile = typeof written === "string";
      const source = isFile
        ? parseSource(siblingText(written, options))
        : { value: written, place };
      if (!isRecord(source.value))
        throw new Unreadable("SCHEMA", "It is not an object.", "Correct the value.");

      const own = new Findings(source);
      const part = read(own);
      for (const { code, severity, message, remedy, node, line } of own.list()) {
        const subject = { node: key === main ? node : undefined, line: isFile ? place.line : line };
        const text = isFile ? `${written}, line ${line}: ${message}` : message;
        findings[severity === "error" ? report : "warn"](code, subject, text, remedy);
      }
      return part;
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const { code, message, remedy } = error.finding;
      findings[report](
        code,
        { line: place.line },
        `The bundle's ${key} cannot be read. ${message}`,
        remedy,
      );
      return undefined;
    }
  }

  const design = readPart("design", readDesign);
  const workflow = readPart("workflow", readWorkflow);
  const state = readPart("state", (own) =>
    readShape(stateSchema, own, { nodeAt: () => undefined }),
  );
  const toolchains = readPart("preflight", ({ source }) =>
    Object.fromEntries(
      Object.entries(source.value as object).filter(([, found]) => typeof found === "boolean"),
    ),
  );

  const plan = design ?? (workflow && !hasDesign ? workflowPlan(workflow) : emptyPlan("design"));
  const statuses = plan.nodes.flatMap((node) => {
    const status = state && node.declared && statusOf(node, state);
    return status ? [[node.id, status] as const] : [];
  });
  return {
    plan,
    overlay: stated({
      statuses: Object.fromEntries(statuses),
      toolchains: toolchains ?? null,
      workflow,
    }),
  };
}

function siblingText(path: string, { sibling }: ReadOptions): string {
  const text = /^([/\\~]|\w:)/.test(path) ? undefined : sibling?.(path);
  if (text !== undefined) return text;
  throw new Unreadable(
    "FILE-MISSING",
    `${path} was not found beside it.`,
    "Give a path relative to the bundle, or put the contents inline.",
  );
}

function statusOf({ id, kind, wave, script }: PlanNode, state: State): string | undefined {
  if (kind === "human-gate") return state.approvals?.[id] === true ? "approved" : "pending";
  if (script?.author) return state.steps?.[id]?.status ?? "missing";
  if (wave === null) return undefined;

  const waveIsDone = state.waves?.[wave]?.status === "done";
  if (kind === "agent")
    return waveIsDone || Object.hasOwn(state.builders ?? {}, id) ? "done" : "pending";
  const failed = Object.entries(state.gates ?? {}).some(
    ([stage, gate]) => stage.startsWith(`${wave}:`) && gate?.green === false,
  );
  return waveIsDone ? "green" : failed ? "red" : "pending";
}
