import * as z from "zod";

/**
 * The kinds of worker, with what pure code must know of each. All else is in `lib/workers/KIND/`.
 * `ownModels`: Claude's models mean nothing to it.
 * `drafts`: it does not edit below `.claude/` unattended, so it writes a step elsewhere.
 * `inbox`: it asks by printing a line, and reads what a person says from a file.
 */
export const WORKERS = {
  claude: { ownModels: false, drafts: true, inbox: false },
  codex: { ownModels: true, drafts: false, inbox: false },
  acp: { ownModels: true, drafts: false, inbox: false },
  command: { ownModels: false, drafts: false, inbox: true },
};
export type WorkerKind = keyof typeof WORKERS;
export const WORKER_KINDS = Object.keys(WORKERS) as WorkerKind[];

/** The program that does an agent node. */
export const workerChoiceSchema = z.object({
  kind: z.enum(WORKER_KINDS),
  /** The shell command of a command worker or an ACP agent. */
  command: z.string().optional(),
});
export type WorkerChoice = z.infer<typeof workerChoiceSchema>;

/** The run's worker, then each other that a node names. */
export function kindsIn(nodes: { worker?: WorkerKind }[], own: WorkerChoice): WorkerKind[] {
  return [...new Set([own.kind, ...nodes.flatMap(({ worker }) => worker ?? [])])];
}
