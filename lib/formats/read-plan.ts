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
import { cleanText, parseSource } from "./source/parse";
import { isRecord, type Source } from "./source/source";
import { readOneTask } from "./task-list/one-task";
import { planFromList, readGsd, readMarkdown } from "./task-list/read-task-list";
import { readTaskMaster, tasksPath } from "./task-list/task-master";
import { writtenAs, type Written } from "./written-as";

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
const TASK_MASTER = { kind: "task-master", format: "task-master" } as const;
type Kind = (typeof KINDS)[number] | typeof TASK_MASTER;

const PROSE_FORMATS = { list: "markdown", phase: "gsd", task: "task", data: null } as const;
const NO_DATA: Source = { value: null, place: { line: 1 } };

/** Reads a plan of any format. Whatever is wrong with the text comes back as findings. */
export function readPlan(text: string, options: ReadOptions = {}): Reading {
  let format: Reading["format"] = null;
  try {
    const written = writtenAs(cleanText(text), options.path);
    const source = written.kind === "data" ? parseSource(written.text) : NO_DATA;
    const kind = written.kind === "data" ? recognise(source.value, text) : null;
    format = kind?.format ?? PROSE_FORMATS[written.kind];

    const findings = new Findings(source);
    const read = kind
      ? readKind(kind, findings, written.text, options)
      : { plan: readProse(written, findings, options) };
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

function recognise(value: unknown, text: string): Kind {
  if (tasksPath(value)) return TASK_MASTER;
  const file = isRecord(value) ? value : {};
  const kind = KINDS.find(({ keys }) => keys.some((key) => key in file));
  if (!kind) {
    const message =
      text.trim() === ""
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

function readProse(written: Written, findings: Findings, options: ReadOptions): Plan {
  if (written.kind === "task") return readOneTask(written.text);
  return written.kind === "list"
    ? readMarkdown(written.outline, findings, options)
    : readGsd(written.text, findings, options);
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
    case "task-master":
      return { plan: planFromList(kind, readTaskMaster(findings), findings, options) };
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
