// The keys of a node that only a design sets.
import * as z from "zod";
import { commandSchema } from "../command";

const jsonObjectSchema = z.record(z.string(), z.unknown());

export const scriptSchema = commandSchema.extend({
  expectExit: z.array(z.number()),
  parse: z.enum(["json", "exit-only"]),
  /** Wavegate answers this command itself instead of running it. */
  builtIn: z.enum(["preflight", "merge"]).optional(),
  /** An agent writes the script, at `path`. */
  author: z
    .object({
      path: z.string(),
      model: z.string().optional(),
      purpose: z.string(),
      sample: z.object({ args: z.array(z.string()), expectExit: z.array(z.number()) }),
      retries: z.number(),
      /** The value whose hash a verification records. */
      contract: jsonObjectSchema,
    })
    .optional(),
});
export type Script = z.infer<typeof scriptSchema>;

export const conditionSchema = z.object({
  node: z.string(),
  field: z.string(),
  equals: z.unknown(),
});

/** A design names an agent for its scripts and merges too, which the installed runbook uses. */
export const designWork = {
  model: z.string().optional(),
  effort: z.string().optional(),
  agentType: z.string().optional(),
  tools: z.array(z.string()).optional(),
  skills: z.array(z.string()).optional(),
  /** Node ids, whose results go into the brief, and paths. */
  inputs: z.array(z.string()).optional(),
  outputSchema: jsonObjectSchema.optional(),
  setup: z.array(commandSchema).optional(),
  acceptance: z.array(commandSchema).optional(),
  /** A smoke test's commands, or why the design skips it. */
  steps: z.array(commandSchema).optional(),
  skip: z.string().optional(),
};

export const swarmSchema = z.object({
  size: z.number(),
  refereeModel: z.string().optional(),
  refereeType: z.string(),
});
