import * as z from "zod";
import { describeCause } from "./cause";
import { processSchema } from "./events";
import { isFinished } from "./node-run";
import { liveQuestions, questionSchema } from "./questions";
import { isInReview } from "./requests";
import { currentWave, latestProposal, nodeRun, totalSpend, type Run } from "./run";
import { RUN_STATES, schedule } from "./scheduler";
import { stagesOf } from "./stages";

/** A run as one line of a list. */
export const summarySchema = z.object({
  id: z.string(),
  title: z.string(),
  repoDir: z.string(),
  gitDir: z.string(),
  planFile: z.string(),
  state: z.enum(RUN_STATES),
  reason: z.string().nullable(),
  /** All its work is in open pull requests. */
  inReview: z.boolean().optional(),
  questions: z.array(questionSchema).optional(),
  hasChecks: z.boolean(),
  runner: processSchema.nullable(),
  wave: z.number(),
  waves: z.number(),
  finishedNodes: z.number(),
  nodes: z.number(),
  usd: z.number().nullable(),
  createdAt: z.number(),
  updatedAt: z.number(),
});
export type Summary = z.infer<typeof summarySchema>;

export function summaryOf(run: Run): Summary {
  const { plan, repos, source } = latestProposal(run);
  const { state, cause } = schedule(run);
  const reason = describeCause(run, cause, "page");
  const stages = stagesOf(plan);
  const nodes = stages.flatMap((stage) => stage.nodes);
  return {
    id: run.id,
    title: plan.title,
    repoDir: repos[0].dir,
    gitDir: repos[0].gitDir,
    planFile: source.file,
    state,
    reason,
    inReview: (state === "done" || state === "ended") && isInReview(run),
    questions: liveQuestions(run),
    hasChecks: plan.checks.length > 0,
    runner: run.runner,
    wave: currentWave(run),
    waves: stages.findLast((stage) => stage.wave !== null)?.wave ?? 0,
    finishedNodes: nodes.filter(({ id }) => isFinished(nodeRun(run, id))).length,
    nodes: nodes.length,
    usd: totalSpend(run).usd,
    createdAt: run.createdAt,
    updatedAt: run.updatedAt,
  };
}
