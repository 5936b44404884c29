import * as z from "zod";
import { repoPathSchema } from "../../plan/outcome";
import { commandResultSchema, headsSchema } from "../../plan/work";

const changeSchema = z.object({ start: headsSchema, heads: headsSchema });
/** Two commits in each repository, whose difference is the change. */
export type Change = z.infer<typeof changeSchema>;

const conflictSchema = z.object({ paths: z.array(repoPathSchema), theirs: headsSchema });
export type Conflict = z.infer<typeof conflictSchema>;

const editsSchema = z.object({
  /** Commits on the result branch. `bases` is what they merged of the base branches. */
  branch: changeSchema.extend({ bases: headsSchema }).optional(),
  /** `id` is new each time that the workspace is filled. */
  workspace: changeSchema.extend({ id: z.string() }).optional(),
});
export type Edits = z.infer<typeof editsSchema>;

const updateSchema = z.object({
  /** The commit to merge, for each repository whose base branch has moved. */
  bases: headsSchema,
  /** Where a repository lands from now on, since the run that it started from has landed. */
  branches: z.record(z.string(), z.string()).optional(),
  resolve: z.boolean(),
});
export type Update = z.infer<typeof updateSchema>;

export const ADDITION_EVENTS = [
  /** A resume that brings a person's edits with it. */
  editsSchema.extend({ type: z.literal("result.edited"), waiveBaseline: z.boolean() }),
  updateSchema.extend({ type: z.literal("update.asked") }),
  z.object({ type: z.literal("addition.dropped"), name: z.string() }),
  /** With a conflict, `heads` hold its markers. */
  changeSchema.extend({
    type: z.literal("addition.applied"),
    name: z.string(),
    conflict: conflictSchema.optional(),
    lockfiles: z.array(z.string()).optional(),
  }),
  z.object({
    type: z.literal("additions.checked"),
    heads: headsSchema,
    trees: headsSchema,
    results: z.array(commandResultSchema),
  }),
] as const;
