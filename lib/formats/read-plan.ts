import type { Overlay } from "../plan/design/overlay";
import type { Plan } from "../plan/plan";
import { readContract } from "./contract";
import { readBundle } from "./design/bundle";
import { readDesign } from "./design/read-design";
import { readWorkflow, workflowPlan } from "./design/workflow";
import { Findings } from "./findings";
import { checkWaveBudget } from "./graph-rules";
import { readImpl } from "./impl/read-impl";
import type { Reading, ReadOptions } from "./reading";
import { limitNodes, Unreadable } from "./source/limits";
import { parseSource } from "./source/parse";
import { isRecord } from "./source/source";

export type { Reading, ReadOptions } from "./reading";

/** The first kind that has one of its keys in the file is the file's. */
const KINDS = [
  { kind: "contract", format: "contract", keys: ["sprint_name"] },
  { kind: "impl", format: "impl", keys: ["feature_slug", "verdict", "file_ownership"] },
  { kind: "workflow", format: "design", keys: ["phases"] },
  { kind: "design", format: "design", keys: ["schemaVersion", "problemRef"] },
  { kind: "contract", format: "contract", keys: ["tasks"] },
  { kind: "bundle", format: "design", keys: ["design", "workflow"] },
  { kind: "impl", format: "impl", keys: ["waves"] },
] as const;
type Kind = (typeof KINDS)[number];

/** Reads a plan of any format. Whatever is wrong with the text comes back as findings. */
export function readPlan(text: string, options: ReadOptions = {}): Reading {
  let format: Reading["format"] = null;
  try {
    const source = parseSource(text);
    const kind = recognise(source.value);
    format = kind.format;

    const findings = new Findings(source);
    const read = readKind(kind, findings, text, options);
    checkWaveBudget(read.plan, options.budget?.maxWaves ?? read.plan.budget.maxWaves, findings);
    return { format, ...read, findings: findings.list() };
  } catch (error) {
    // One file must not take down a page that lists many, even by meeting a bug in a reader.
    const { finding } =
      error instanceof Unreadable
        ? error
        : new Unreadable(
            "SYNTAX",
            `The file could not be read: ${String(error)}`,
            "Report this as a bug.",
          );
    return { format, plan: null, findings: [finding] };
  }
}

function recognise(value: unknown): Kind {
  const file = isRecord(value) ? value : {};
  const kind = KINDS.find(({ keys }) => keys.some((key) => key in file));
  if (!kind) {
    const message =
      value === null
        ? "The file is empty."
        : "The file is not a sprint contract, an IMPL document or a design.";
    const remedy =
      'A contract has "sprint_name" and "tasks", an IMPL document "feature_slug" and "verdict", a design "schemaVersion".';
    throw new Unreadable("SCHEMA", message, remedy);
  }
  for (const list of [file.tasks, file.nodes, file.phases])
    if (Array.isArray(list)) limitNodes(list.length);
  return kind;
}

function readKind(
  { kind }: Kind,
  findings: Findings,
  text: string,
  options: ReadOptions,
): { plan: Plan; overlay?: Overlay } {
  switch (kind) {
    case "contract":
      return { plan: readContract(findings, options) };
    case "impl":
      return { plan: readImpl(findings, text, options) };
    case "design":
      return { plan: readDesign(findings) };
    case "bundle":
      return readBundle(findings, options);
    case "workflow": {
      const workflow = readWorkflow(findings);
      return {
        plan: workflowPlan(workflow),
        overlay: { statuses: {}, toolchains: null, workflow },
      };
    }
  }
}
