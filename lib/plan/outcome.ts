import * as z from "zod";
import { memoise } from "../collections/memoise";
import { usageSchema } from "./budget";
import { reportSchema } from "./report";
import { commandResultSchema, workSchema } from "./work";

export const attemptEndSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("finished") }),
  z.object({ kind: z.literal("stopped") }),
  z.object({
    kind: z.literal("over-budget"),
    ceiling: z.enum(["calls", "minutes", "usd", "tokens"]),
  }),
  z.object({
    kind: z.literal("failed"),
    /** `task`, `login`, `rate-limit`, `service`, `stalled`, `missing`, `result`, `setup`… */
    cause: z.string(),
    message: z.string(),
    /** When a usage limit ends, in milliseconds since 1970, if the agent said. */
    resetsAt: z.number().optional(),
  }),
]);
export type AttemptEnd = z.infer<typeof attemptEndSchema>;

/** Everything that one attempt produced. */
export const outcomeSchema = z.object({
  end: attemptEndSchema,
  usage: usageSchema,
  /** Absent when the attempt ended before its worktrees were ready. */
  work: z.array(workSchema).optional(),
  /** What the audit thinks a reviewer should know, such as a symlink that leaves the tree. */
  notes: z.array(z.string()),
  /** Its set-up and acceptance commands. */
  commands: z.array(commandResultSchema),
  /** As for a command: where the sandbox refused the worker a write. */
  refusedFolder: z.string().optional(),
  report: reportSchema.optional(),
  /** What the agent's back end needs to continue its session, on the machine that it ran on. */
  session: z.string().optional(),
  /** The result of a node that has its own output schema. */
  result: z.unknown().optional(),
  /** Where masking changed them, the true values. For decisions and workers, never for showing. */
  unmasked: z
    .object({
      result: z.unknown().optional(),
      needs: reportSchema.shape.out_of_scope_deps,
      deviations: reportSchema.shape.interface_deviations,
    })
    .optional(),
  /** It was stopped after its worker had finished, so only its acceptance remains to be run. */
  awaitsAcceptance: z.boolean().optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

/** How an outcome is read: `asShown` on the way to a person, and `asItIs` for everything else. */
export type OutcomeReader = (outcome: Outcome | undefined) => Outcome | undefined;

export const asShown: OutcomeReader = (outcome) => outcome;

export const asItIs: OutcomeReader = (outcome) => {
  if (!outcome?.unmasked) return outcome;
  const { result, needs, deviations } = outcome.unmasked;
  const report = outcome.report && {
    ...outcome.report,
    out_of_scope_deps: needs,
    interface_deviations: deviations,
  };
  return { ...outcome, result, report };
};

/** A path in one of a run's repositories. */
export const repoPathSchema = z.object({ repo: z.string(), path: z.string() });
export type RepoPath = z.infer<typeof repoPathSchema>;

export const pathKey = ({ repo, path }: RepoPath): string => `${repo}\0${path}`;

/** Lists of paths are never changed, and one is often asked about each of thousands of files. */
const keysOf = memoise((paths: readonly RepoPath[]) => new Set(paths.map(pathKey)));

export function includesPath(paths: readonly RepoPath[], wanted: RepoPath): boolean {
  return keysOf(paths).has(pathKey(wanted));
}
