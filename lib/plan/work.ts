import * as z from "zod";
import { clashSchema, contractStandingSchema } from "./contracts";

/** Repository name to commit. */
export const headsSchema = z.record(z.string(), z.string());
export type Heads = z.infer<typeof headsSchema>;

export const fileChangeSchema = z.object({
  path: z.string(),
  status: z.enum(["A", "M", "D"]),
  /** Git's mode after the change: `120000` is a symlink, `160000` a submodule, `000000` gone. */
  mode: z.string(),
  /** The deleted file that this added one was. */
  movedFrom: z.string().optional(),
});
export type FileChange = z.infer<typeof fileChangeSchema>;

/** What one node did in one repository: a single commit on top of where it started. */
export const workSchema = z.object({
  repo: z.string(),
  start: z.string(),
  /** Equal to `start` when nothing changed. */
  commit: z.string(),
  ref: z.string(),
  changes: z.array(fileChangeSchema),
  /** The commit message, where the worker wrote one. */
  message: z.string().optional(),
  /** For the commit of each edit or update that its worker saw, the files that now hold that too. */
  carries: z.record(z.string(), z.array(z.string())).optional(),
});
export type Work = z.infer<typeof workSchema>;

/** How a set-up, check, acceptance or script command ended. */
export const commandResultSchema = z.object({
  id: z.string(),
  command: z.string(),
  repo: z.string(),
  required: z.boolean(),
  exit: z.number(),
  ms: z.number(),
  /** The end of its output. */
  tail: z.string(),
  /** Its whole output, as a file name inside the run's folder. */
  log: z.string().optional(),
  /** The folder in which the sandbox refused it a write, if that can be declared as a cache. */
  refusedFolder: z.string().optional(),
  /** The tracked files that a check changed, which were then put back. */
  rewrote: z.array(z.string()).optional(),
  /** What the checks that read declarations found. */
  contracts: z
    .object({ heads: headsSchema, standings: z.array(contractStandingSchema) })
    .optional(),
  clashes: z.array(clashSchema).optional(),
});
export type CommandResult = z.infer<typeof commandResultSchema>;

/** It found no fault, but had nothing to go by or found a difference, so it counts as no pass. */
export function isInconclusive({ exit, contracts }: CommandResult): boolean {
  return exit === 0 && !!contracts?.standings.some(({ state }) => state !== "holding");
}

export function failedRequired(results: readonly CommandResult[]): CommandResult[] {
  return results.filter((result) => result.required && result.exit !== 0);
}
