import * as z from "zod";

export const WORKER_KINDS = ["claude", "codex", "acp", "command"] as const;
export type WorkerKind = (typeof WORKER_KINDS)[number];

/** The program that does an agent node. */
export const workerChoiceSchema = z.object({
  kind: z.enum(WORKER_KINDS),
  /** The shell command of a command worker or an ACP agent. */
  command: z.string().optional(),
});
export type WorkerChoice = z.infer<typeof workerChoiceSchema>;
