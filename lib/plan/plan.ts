import * as z from "zod";
import { budgetSchema } from "./budget";
import { commandSchema } from "./command";
import { conditionSchema, designWork, scriptSchema, swarmSchema } from "./design/node-keys";
import { dossierSchema } from "./dossier";
import { TASK_LIST_FORMATS, taskListSchema } from "./task-list";
import { WORKER_KINDS } from "./worker-choice";

export type { Command } from "./command";
export type { Script } from "./design/node-keys";

/** The name, inside a plan, of the repository that the run starts in. */
export const CURRENT_REPO = ".";

/** A set of files that one node may write. */
export const scopeSchema = z.object({
  repo: z.string(),
  /** Normalised: a file, a folder ending in `/`, or a glob. */
  path: z.string(),
  /** Design globs keep their own meaning: `*` crosses folders and a bare name matches anywhere. */
  syntax: z.enum(["path", "design"]),
  /** Paths, folders and globs inside it that are not part of it. */
  except: z.array(z.string()).optional(),
  action: z.enum(["new", "modify", "delete"]).optional(),
  line: z.number().optional(),
});
export type Scope = z.infer<typeof scopeSchema>;

/** A command that verifies a merged tree, run from the root of `repo`. */
export const checkSchema = commandSchema.extend({
  id: z.string(),
  repo: z.string(),
  required: z.boolean(),
  /** It rewrites files, and what it rewrites is kept. */
  fix: z.boolean(),
  description: z.string().optional(),
  /** The command as the plan wrote it, when it had to be pointed at the merged tree. */
  original: z.string().optional(),
});
export type Check = z.infer<typeof checkSchema>;

/** Checks of which nothing is said but their shell commands. Each id is `name` and a number. */
export function plainChecks(commands: string[], name = "check"): Check[] {
  return commands.map((command, index) => ({
    id: `${name}-${index + 1}`,
    command,
    shell: true,
    repo: CURRENT_REPO,
    required: true,
    fix: false,
  }));
}

const common = z.object({
  id: z.string(),
  /** False for what Wavegate adds: merges, human gates and the scaffold step. */
  declared: z.boolean(),
  /** `builder`, `scaffold`, `integrator`, `referee`, `reviewer`, `fixer`, `smoke`… */
  role: z.string(),
  /** The scaffold step is wave 0. An added gate has the wave that it follows; others, none. */
  wave: z.number().nullable(),
  /** Every direct predecessor, merges and gates included. */
  deps: z.array(z.string()),
  /** Markdown. */
  task: z.string(),
  owns: z.array(scopeSchema),
  /** `worktree` changes are merged; `primary` reads the result so far; `scratch` is an export. */
  where: z.enum(["worktree", "primary", "scratch"]),
  line: z.number().optional(),
  when: conditionSchema.optional(),
});

const agentSchema = common.extend({
  kind: z.literal("agent"),
  /** Why the planner put this node in a later wave than its dependencies ask for. */
  deferred: z
    .discriminatedUnion("cause", [
      z.object({ cause: z.literal("shared-file"), node: z.string(), path: z.string() }),
      z.object({ cause: z.literal("max-workers") }),
    ])
    .optional(),
  /** Overrides the run's worker for this node. */
  worker: z.enum(WORKER_KINDS).optional(),
  ...designWork,
  swarm: swarmSchema.optional(),
});

const scriptNodeSchema = common.extend({
  kind: z.literal("script"),
  ...designWork,
  script: scriptSchema.optional(),
});
const mergeSchema = scriptNodeSchema.extend({ kind: z.literal("merge") });
const gateSchema = common.extend({
  kind: z.literal("human-gate"),
  gate: z.enum(["approve", "continue", "land"]),
});

type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;
/** Each member rules out the keys of the others, so testing for a key tells the kind too. */
type Exclusive<Member, Union = Member> = Member extends unknown
  ? Member & { [Key in Exclude<KeyOfAny<Union>, keyof Member>]?: undefined }
  : never;

const kinds = z.discriminatedUnion("kind", [
  agentSchema,
  scriptNodeSchema,
  mergeSchema,
  gateSchema,
]);
export type PlanNode = Exclusive<z.infer<typeof kinds>>;
export type NodeOf<Kind extends PlanNode["kind"]> = Extract<PlanNode, { kind: Kind }>;
const nodeSchema: z.ZodType<PlanNode> = kinds;

/** One graph for every format. Runs store it, so it only ever gains optional keys. */
export const planSchema = z.object({
  /** For display and export only: nothing that schedules or draws may depend on it. */
  format: z.enum(["contract", "impl", "design", "task", ...TASK_LIST_FORMATS]),
  name: z.string(),
  title: z.string(),
  nodes: z.array(nodeSchema),
  /** In the order that they run. */
  checks: z.array(checkSchema),
  /** The ceilings that the plan itself states. */
  budget: budgetSchema.partial(),
  /** Repositories besides the current one. */
  repos: z.array(z.string()),
  /** What the plan calls the current repository. */
  currentRepoName: z.string().optional(),
  /** Folders on the author's machine, and the repository that each stands for. */
  authorFolders: z.array(z.object({ folder: z.string(), repo: z.string() })),
  offLimits: z.array(scopeSchema),
  dossier: dossierSchema,
  wiring: z.array(
    z.object({
      repo: z.string(),
      symbol: z.string(),
      definedIn: z.string(),
      calledFrom: z.string(),
      node: z.string().optional(),
      wave: z.number().optional(),
    }),
  ),
  /** The only files that an integration agent may change. */
  connectors: z.array(scopeSchema.extend({ reason: z.string() })),
  reactions: z.array(
    z.object({
      failure: z.string(),
      action: z.enum(["retry", "send-fix-prompt", "pause", "auto-scout"]),
      maxAttempts: z.number().optional(),
    }),
  ),
  /** The toolchains that the plan's commands use, each with the command that probes it. */
  toolchains: z.array(z.object({ name: z.string(), probe: z.string() })),
  /** The plan's own label, problem statement, result branch and base branch. */
  label: z.string().optional(),
  problemRef: z.string().optional(),
  branch: z.string().optional(),
  target: z.string().optional(),
  taskList: taskListSchema.optional(),
  /** The address of the issue that the plan answers. */
  issue: z.string().optional(),
  /** A compiled workflow can be drawn, but does not say enough to be run. */
  viewOnly: z.boolean().optional(),
});
export type Plan = z.infer<typeof planSchema>;
