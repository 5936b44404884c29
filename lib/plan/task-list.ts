import * as z from "zod";

export const TASK_LIST_FORMATS = ["markdown", "gsd", "task-master"] as const;

const listedTaskSchema = z.object({
  id: z.string(),
  title: z.string(),
  /** Null for a task that is a file of its own. */
  line: z.number().nullable(),
  done: z.boolean(),
  files: z.array(z.string()),
  /** Part of it is for a person, at its gate. */
  hasStepForPerson: z.boolean().optional(),
  /** Who does it; null for a finished task. */
  node: z.string().nullable(),
});
export type ListedTask = z.infer<typeof listedTaskSchema>;

/** Why a worker does not run beside the one before it. */
const WAIT_REASONS = ["as-listed", "unnamed-files", "shared-file", "dependency"] as const;
export type WaitReason = (typeof WAIT_REASONS)[number];

/** The list of tasks that a plan was made from. */
export const taskListSchema = z.object({
  tasks: z.array(listedTaskSchema),
  /** The list's text outside any task, which every worker is given. */
  context: z.string(),
  waits: z.array(z.object({ node: z.string(), reason: z.enum(WAIT_REASONS) })),
  /** From the repository's root, or absolute outside it. A GSD phase ends in `/`. */
  file: z.string().optional(),
  /** The base holds the list, so the result marks its tasks. Otherwise the landing does. */
  committed: z.boolean().optional(),
  /** What workers are told to read. One that the base does not hold as it is comes with its text. */
  documents: z.array(z.object({ path: z.string(), text: z.string().optional() })).optional(),
});
export type TaskList = z.infer<typeof taskListSchema>;
