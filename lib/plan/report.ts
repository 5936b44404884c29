import * as z from "zod";

export const FAILURE_TYPES = [
  "transient",
  "fixable",
  "timeout",
  "needs_replan",
  "escalate",
] as const;

/** A worker's account of its work, in the keys of an IMPL completion report. Git has the facts. */
export const reportSchema = z.object({
  status: z.enum(["complete", "partial", "blocked"]).default("complete"),
  notes: z.string().optional().describe("What you did, and what the next worker should know."),
  verification: z.string().optional().describe("What you ran, and its result."),
  commit_message: z.string().optional().describe("For your change, in this repository's style."),
  tests_added: z.array(z.string()).optional(),
  failure_type: z.enum(FAILURE_TYPES).optional().describe("Why the status is not complete."),
  out_of_scope_deps: z
    .array(z.string())
    .optional()
    .describe("Files that you need but do not own, each with the reason."),
  interface_deviations: z
    .array(
      z.object({
        description: z.string(),
        downstream_action_required: z.boolean().optional(),
        affects: z.array(z.string()).optional(),
      }),
    )
    .optional()
    .describe("Where your work differs from an interface contract."),
});
export type Report = z.infer<typeof reportSchema>;

/** What one run has to say in an IMPL document. */
export interface ImplRecord {
  state: string;
  completedOn?: string;
  reports: Record<string, object>;
  /** The commit that holds the scaffold files, once there is one. */
  scaffoldCommit?: string;
}
