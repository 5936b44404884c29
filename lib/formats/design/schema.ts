import * as z from "zod";
import type { Salvaged } from "../shape";
import { workerSchema } from "../worker";

export const idSchema = z
  .string()
  .regex(
    /^[A-Za-z0-9._-]{1,64}$/,
    "expected up to 64 letters, digits, dots, dashes or underscores",
  );
export const modelSchema = z
  .string()
  .regex(
    /^(haiku|sonnet|opus|fable|claude-[a-z0-9.-]+(\[1m\])?)$/,
    "expected haiku, sonnet, opus, fable or a full claude-… id",
  );
export const textSchema = z.string().regex(/\S/, "expected some text");

const branchSchema = z
  .string()
  .regex(/^(?!\/|.*\.\.|.*\/\/|.*[/.]$)[A-Za-z0-9._/-]{1,128}$/, "expected a branch name");
const exitsSchema = z.array(z.int()).min(1, "expected at least one exit status");
const stepSchema = z.object({ runtime: z.string(), command: textSchema });
const record = z.unknown().optional();

const authorSchema = z.strictObject({
  model: modelSchema.optional(),
  purpose: textSchema,
  sample: z.strictObject({
    args: z.array(
      z
        .string()
        .regex(/^[A-Za-z0-9._/,=:@+-]{1,128}$/, "expected a short word that needs no quoting"),
    ),
    expectExit: exitsSchema,
  }),
});

const nodeSchema = z.object({
  id: idSchema,
  kind: z.enum(["agent", "script", "referee", "merge-gate", "human-gate"]),
  goal: textSchema,
  depends_on: z.array(z.string()),
  where: z
    .enum(["primary", "worktree", "scratch"])
    .optional()
    .describe("Required, except on a human gate."),
  worker: workerSchema,
  model: modelSchema.optional(),
  output_schema: record.describe(
    "A strict JSON Schema of the result. Required, except on a human gate.",
  ),
  writeScope: z
    .array(textSchema)
    .optional()
    .describe("Globs that it may write. Required, except on a human gate."),
  agentType: textSchema.optional(),
  role: z
    .enum(["builder", "integrator", "fixer", "referee", "reviewer", "smoke", "merger", "runner"])
    .optional(),
  effort: z.enum(["low", "medium", "high", "xhigh", "max"]).optional(),
  tools: z.array(textSchema).optional(),
  skills: z.array(textSchema).optional(),
  inputs: z
    .array(
      z
        .string()
        .regex(/^[A-Za-z0-9._/@{}*-]{1,256}$/, "expected a node's id or a path, not content"),
    )
    .optional(),
  wave: z.int().positive().optional(),
  swarm: z.int().min(1).max(16).optional(),
  referee: z.object({ model: modelSchema.optional(), agentType: textSchema.optional() }).optional(),
  setup: z.array(stepSchema).optional(),
  acceptance: z.array(stepSchema).optional(),
  steps: z.array(stepSchema).optional(),
  skip: z.string().optional(),
  when: z.strictObject({ node: z.string(), field: textSchema, equals: z.unknown() }).optional(),
  retries: z.int().min(0).max(3).optional(),
  script: stepSchema
    .extend({
      expectExit: exitsSchema,
      parse: z.enum(["json", "exit-only"]).optional(),
      author: authorSchema.optional(),
    })
    .optional(),
});

export const designSchema = z.object({
  schemaVersion: z.literal("design/1"),
  name: z
    .string()
    .regex(/^[a-z][a-z0-9-]{0,39}$/, "expected up to 40 lower-case letters, digits or dashes"),
  runId: idSchema.regex(/^(?!\.$|.*\.\.)/, 'expected an id that is not "." and has no ".."'),
  problemRef: textSchema,
  offLimits: z.array(textSchema).describe("Globs that no node may write."),
  nodes: z.array(nodeSchema).min(1, "expected at least one node"),
  budget: z.object({ totalDispatches: z.int().positive() }).optional(),
  toolchains: z
    .record(
      z.string(),
      z.object({
        executables: z
          .array(z.string().regex(/^\S{1,200}$/, "expected a name without spaces"))
          .min(1),
        version: textSchema,
      }),
    )
    .optional(),
  integration: z
    .object({ branch: branchSchema, target: branchSchema, preflight: z.string() })
    .optional(),
  gates: z.array(stepSchema.extend({ id: idSchema })).optional(),
  // What installing a design adds to it.
  runnerAgent: record,
  authorAgent: record,
  helper: record,
  installed: record,
  _stamp: record,
});

export type Design = Salvaged<z.output<typeof designSchema>>;
export type DesignNode = Salvaged<z.output<typeof nodeSchema>>;
export type Step = Salvaged<z.output<typeof stepSchema>>;
