import * as z from "zod";
import { budgetSchema } from "../plan/budget";
import { findingSchema } from "../plan/finding";
import { CURRENT_REPO, planSchema } from "../plan/plan";
import type { Heads } from "../plan/work";
import { optionsSchema, settingsSchema } from "../settings/settings";

export const runRepoSchema = z.object({
  /** Its name inside the plan graph. */
  name: z.string(),
  /** Its name for people and workers, and the name of its worktree's folder. */
  label: z.string(),
  dir: z.string(),
  gitDir: z.string(),
  base: z.string(),
  baseSubject: z.string(),
  /** Where the run lands; `null` when it started from a detached HEAD. */
  baseBranch: z.string().nullable(),
  /** The result branch. */
  branch: z.string(),
});
export type RunRepo = z.infer<typeof runRepoSchema>;

/** What a person approves. A run reads nothing else, so later edits to any file cannot reach it. */
export const proposalSchema = z.object({
  /** Covers the plan, the budget, the settings and each base commit. */
  hash: z.string(),
  plan: planSchema,
  budget: budgetSchema,
  settings: settingsSchema,
  /** The current repository comes first. */
  repos: z.tuple([runRepoSchema], runRepoSchema),
  source: z.object({ file: z.string(), text: z.string() }),
  /** The config and the flags that this came from, for an amendment to start from. */
  config: optionsSchema,
  flags: optionsSchema,
  warnings: z.array(findingSchema),
  /** A broken contract blocks. Earlier releases promised no such thing, and left this out. */
  freezesContracts: z.boolean().optional(),
});
export type Proposal = z.infer<typeof proposalSchema>;

export function baseHeads(proposal: Proposal): Heads {
  return Object.fromEntries(proposal.repos.map((repo) => [repo.name, repo.base]));
}

export function headOf(heads: Heads, repo: string = CURRENT_REPO): string {
  const head = heads[repo];
  if (head === undefined) throw new Error(`No commit is recorded for the repository ${repo}.`);
  return head;
}

export function sameHeads(a: Heads, b: Heads): boolean {
  return Object.keys({ ...a, ...b }).every((repo) => a[repo] === b[repo]);
}
