import * as z from "zod";
import { nameSchema, type Salvaged } from "../shape";
import { workerSchema } from "../worker";

const text = z.string().optional();
/** Prose, in which YAML may have found a number or a truth value. */
const prose = z
  .union([z.string(), z.number(), z.boolean()], "expected text")
  .transform(String)
  .optional();
const names = z.array(nameSchema).optional();
/** A record of an earlier execution: kept in the file, and never acted on. */
const record = z.unknown().optional();

const rowSchema = z.object({
  file: z.string(),
  agent: nameSchema,
  wave: z.int().nonnegative().optional().describe("Wave 0 is the scaffold step."),
  action: z.enum(["new", "modify", "delete"]).optional(),
  depends_on: names,
  repo: text,
});

const agentSchema = z.object({
  id: nameSchema,
  task: text.describe("The instructions, in Markdown."),
  files: z.array(z.string()).optional(),
  dependencies: names,
  covers: names.describe("The ids of the tasks of task_list that this agent finishes."),
  worker: workerSchema,
  model: text,
  context_source: record,
  completion_report: record,
});

const gateSchema = z.object({
  type: text,
  command: z.string(),
  required: z.boolean().optional(),
  description: prose,
  repo: text,
  timing: text,
  fix: z.boolean().optional().describe("The command rewrites files."),
  phase: text.describe("PRE_VALIDATION runs first."),
  parallel_group: record,
});

const reportSchema = z.looseObject({
  status: prose,
  commit: prose,
  files_changed: z.array(z.string()).optional(),
  files_created: z.array(z.string()).optional(),
  notes: prose,
});

const criticSchema = z.looseObject({
  verdict: prose,
  summary: prose,
  agent_reviews: z
    .record(
      z.string(),
      z.looseObject({
        verdict: prose,
        issues: z.array(z.union([z.string(), z.looseObject({ description: prose })])).optional(),
      }),
    )
    .optional(),
});

export const implSchema = z.object({
  title: nameSchema,
  feature_slug: nameSchema,
  verdict: z.enum(["SUITABLE", "SUITABLE_WITH_CAVEATS", "NOT_SUITABLE"]),
  suitability_assessment: prose,
  suitability_reasoning: prose,
  file_ownership: z.array(rowSchema).optional(),
  interface_contracts: z
    .array(z.object({ name: prose, description: prose, definition: prose, location: prose }))
    .optional(),
  scaffolds: z
    .array(
      z.object({
        file_path: text,
        file: text,
        contents: prose,
        import_path: prose,
        status: prose,
        commit: record,
        repo: text,
      }),
    )
    .optional(),
  waves: z
    .array(
      z.object({
        number: z.int().positive(),
        type: z.enum(["standard", "integration"]).optional(),
        base_commit: record,
        agent_launch_order: record,
        agents: z.array(agentSchema).optional(),
      }),
    )
    .optional(),
  quality_gates: z.object({ level: prose, gates: z.array(gateSchema).optional() }).optional(),
  test_command: text,
  lint_command: text,
  pre_mortem: z
    .object({
      overall_risk: prose,
      rows: z
        .array(z.object({ scenario: prose, likelihood: prose, impact: prose, mitigation: prose }))
        .optional(),
    })
    .optional(),
  known_issues: z
    .array(z.object({ title: prose, description: prose, status: prose, workaround: prose }))
    .optional(),
  post_merge_checklist: z
    .object({
      groups: z
        .array(
          z.object({
            title: prose,
            items: z.array(z.object({ description: prose, command: prose })).optional(),
          }),
        )
        .optional(),
    })
    .optional(),
  wiring: z
    .array(
      z.object({
        symbol: z.string(),
        defined_in: z.string(),
        must_be_called_from: z.string(),
        agent: nameSchema.optional(),
        wave: z.int().optional(),
        integration_pattern: record,
      }),
    )
    .optional(),
  integration_connectors: z
    .array(z.object({ file: z.string(), reason: prose, repo: text }))
    .optional(),
  reactions: z
    .record(
      z.string(),
      z.object({
        action: z.enum(["retry", "send-fix-prompt", "pause", "auto-scout"]),
        max_attempts: z.int().nonnegative().optional(),
      }),
    )
    .optional(),
  critic_report: criticSchema.optional(),
  completion_reports: z
    .record(z.string(), z.union([z.string(), reportSchema]).optional())
    .optional(),
  task_list: text.describe("The list whose open tasks the agents cover, and which a run ticks."),
  source_issue: text.describe("The address of the issue that a pull request refers to."),
  repository: text,
  repositories: z.array(z.string()).optional(),
  state: prose,
  completion_date: prose,
  original_branch: record,
  integration_reports: record,
  stub_reports: record,
  wiring_validation_reports: record,
  merge_state: record,
  injection_method: record,
  context_source: record,
  feature: record,
  plan_reference: record,
});

export type Impl = Salvaged<z.output<typeof implSchema>>;
