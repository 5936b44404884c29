import * as z from "zod";
import { addMergesAndGates } from "../plan/gates";
import { CURRENT_REPO, plainChecks, type Plan, type PlanNode, type Scope } from "../plan/plan";
import { planWaves } from "../plan/waves";
import type { Findings } from "./findings";
import {
  checkCycles,
  checkOwnsSomething,
  soundScopes,
  withKnownDeps,
  withUniqueIds,
} from "./graph-rules";
import { emptyPlan, stated, type ReadOptions } from "./reading";
import { entriesOf, nameSchema, nodeIn, present, readShape, type Salvaged } from "./shape";
import { readWorker, workerSchema } from "./worker";

const taskSchema = z.object({
  name: nameSchema,
  files: z
    .array(z.string())
    .describe("Files, folders ending in /, and globs that only it may write."),
  deps: z.array(nameSchema).optional().describe("Tasks that must be merged before it starts."),
  task: z.string().optional().describe("The instructions, in Markdown."),
  worker: workerSchema,
  model: z.string().optional(),
});

export const contractSchema = z.object({
  sprint_name: nameSchema,
  tasks: z.array(taskSchema).min(1, "expected at least one task"),
  // Strict, because a misspelt ceiling would be no ceiling.
  budget: z
    .strictObject({
      max_workers: z.int().positive().optional(),
      max_calls_per_worker: z.int().nonnegative().optional(),
      max_waves: z.int().positive().optional(),
    })
    .optional(),
  acceptance: z
    .array(z.string())
    .optional()
    .describe("Prose for workers and reviewers; never run."),
  checks: z
    .array(z.string().regex(/\S/, "expected a command"))
    .optional()
    .describe("Commands that verify each merged wave."),
});

export function readContract(findings: Findings, options: ReadOptions): Plan {
  const contract = readShape(contractSchema, findings, {
    nodeAt: nodeIn(findings, "tasks", "name"),
  });
  const written = entriesOf(contract.tasks).map(([index, task]) => readTask(task, index, findings));
  const tasks = withKnownDeps(withUniqueIds(written, findings), findings);
  checkCycles(tasks, findings);

  const budget = stated({
    maxWorkers: contract.budget?.max_workers,
    maxCalls: contract.budget?.max_calls_per_worker,
    maxWaves: contract.budget?.max_waves,
  });
  const width = options.budget?.maxWorkers ?? budget.maxWorkers;
  const plan = emptyPlan("contract", contract.sprint_name);
  return {
    ...plan,
    nodes: addMergesAndGates(planWaves(tasks, width, options.begun)),
    budget,
    checks: plainChecks(present(contract.checks)),
    dossier: { ...plan.dossier, acceptance: present(contract.acceptance) },
  };
}

function readTask(
  task: Salvaged<z.output<typeof taskSchema>>,
  index: number,
  findings: Findings,
): PlanNode {
  const id = task.name ?? `task ${index + 1}`;
  const scopes = entriesOf(task.files).map(([position, path]): Scope => {
    const line = findings.lineOf(["tasks", index, "files", position]);
    return { repo: CURRENT_REPO, path, syntax: "path", line };
  });
  const node = stated<PlanNode>({
    id,
    kind: "agent",
    declared: true,
    role: "builder",
    wave: null,
    deps: present(task.deps),
    task: task.task ?? "",
    owns: soundScopes(id, scopes, findings),
    where: "worktree",
    line: findings.lineOf(["tasks", index]),
    worker: readWorker(task.worker, id, ["tasks", index], findings),
    model: task.model || undefined,
  });
  if (task.files?.length === 0) checkOwnsSomething(node, findings);
  return node;
}
