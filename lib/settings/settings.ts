import * as z from "zod";
import { budgetSchema } from "../plan/budget";
import { WORKER_KINDS, workerChoiceSchema } from "../plan/worker-choice";
import { policyKeys } from "./policies";
import { addressSchema, temporalNameSchema, temporalSchema } from "./temporal";

const commands = z.array(z.string());
const mcp = z.enum(["on", "off"]);

/** The flags of `run`, which are also the keys of `wavegate.config.json`. */
export const optionsSchema = z
  .object({
    worker: z.enum(WORKER_KINDS),
    command: z.string(),
    workerLabel: z.string(),
    model: z.string(),
    effort: z.string(),
    mcp,
    check: commands,
    optionalCheck: commands,
    install: commands,
    setup: commands,
    copy: z.array(z.string()),
    caches: z.array(z.string()),
    base: z.string(),
    repo: z.array(z.string()),
    sandbox: z.enum(["auto", "on", "off"]),
    notify: z.string(),
    preview: z.string(),
    temporal: addressSchema,
    temporalNamespace: temporalNameSchema,
    temporalQueue: temporalNameSchema,
    temporalTls: z.boolean(),
    gitRemote: z.string(),
    heartbeatSeconds: z.int().min(2),
    ...budgetSchema.shape,
    stallMinutes: z.number().positive(),
    ...policyKeys.shape,
  })
  .partial();
export type Options = z.infer<typeof optionsSchema>;

export const sandboxSchema = z.object({
  /** `confined` is Wavegate's sandbox; `unavailable` falls back to the agent's own. */
  level: z.enum(["confined", "unavailable", "off"]),
  reason: z.string().optional(),
  /** Where it is unavailable: the agents whose own sandbox works. If absent, each attempt looks. */
  own: z.array(z.enum(WORKER_KINDS)).optional(),
  /** Folders outside the worktree that stay writable. */
  caches: z.array(z.string()),
});
export type Sandbox = z.infer<typeof sandboxSchema>;

/** How a run's nodes are executed, with every default filled in. */
export const settingsSchema = z.object({
  worker: workerChoiceSchema,
  workerLabel: z.string().optional(),
  model: z.string().optional(),
  effort: z.string().optional(),
  /** Whether agents get the user's MCP servers. If absent, each kind has its default. */
  mcp: mcp.optional(),
  /** Who pays, for each kind of agent that runs on this machine. */
  logins: z.record(z.string(), z.string()).optional(),
  /** Absent when there are none, so that the hash of a run from before it still holds. */
  install: commands.optional(),
  setup: commands,
  copy: z.array(z.string()),
  sandbox: sandboxSchema,
  notify: z.string().optional(),
  /** What serves the app from the workspace, on request. */
  preview: z.string().optional(),
  stallMinutes: z.number(),
  /** Present when attempts go to other machines. */
  temporal: temporalSchema.optional(),
  ...policyKeys.omit({ mode: true }).shape,
});
export type Settings = z.infer<typeof settingsSchema>;
