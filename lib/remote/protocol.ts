// What a runner and a remote worker say to each other. Temporal carries only a ticket and its
// progress. The job, commits, the outcome, the transcript and logs travel through git.
import * as z from "zod";
import { version } from "../../package.json";
import type { AttemptSpec } from "../attempt/spec";
import { refName } from "../git/refs";
import type { RefAt } from "../git/transport";
import { outcomeSchema } from "../plan/outcome";

export const ACTIVITY = "wavegate-attempt";
export const VERSION: string = version;

export const JOB_FILE = "job.json";
export const OUTCOME_FILE = "outcome.json";
export const TRANSCRIPT_FILE = "transcript.jsonl";
export const COMMAND_LOG = /^command-\d+\.log$/;

/** Names one attempt among those of every store that shares a server or a git remote. */
export interface Ticket {
  /** The run's id and the time of its creation. */
  runKey: string;
  node: string;
  attempt: number;
}

export interface Job {
  spec: AttemptSpec;
  /** The current repository comes first. */
  repos: { name: string; label: string }[];
}

const spent = z.number().nonnegative();
/** Another machine may add to what was spent, but never take from it. */
const reportedUsageSchema = z.object({
  calls: spent.nullable(),
  tokens: spent.nullable(),
  usd: spent.nullable(),
  ms: spent,
});

const text = z.string();
const entrySchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text, stream: z.enum(["stdout", "stderr"]) }),
  z.object({ type: z.literal("call"), id: text, name: text, input: text, edits: z.array(text) }),
  z.object({ type: z.literal("call-result"), id: text, output: text, failed: z.boolean() }),
  z.object({ type: z.literal("refused"), name: text, reason: text }),
  z.object({
    type: z.literal("notice"),
    kind: z.enum(["rate-limit", "retry", "stall", "info"]),
    text,
  }),
]);
export type Entry = z.infer<typeof entrySchema>;

/** The details of each heartbeat. */
export const progressSchema = z.object({
  usage: reportedUsageSchema,
  /** How many entries the transcript has. */
  entries: z.int().nonnegative(),
  /** The last few of them, shortened. */
  latest: z.array(entrySchema),
});
export type Progress = z.infer<typeof progressSchema>;

/** The result of the activity. */
export const receiptSchema = z.object({
  usage: reportedUsageSchema,
  /** Why the worker could not do the job, or could not deliver it. */
  problem: z.string().optional(),
});
export type Receipt = z.infer<typeof receiptSchema>;

/** Without `work`: what an attempt changed is read from git, and never taken on its word. */
export const reportedOutcomeSchema = outcomeSchema
  .omit({ work: true })
  .extend({ usage: reportedUsageSchema });

/** Holds every ref that a run puts on the git remote. */
export function transitFolder(runKey: string): string {
  return refName("transit", runKey);
}

export function baseRef(runKey: string, commit: string): RefAt {
  return { ref: `${transitFolder(runKey)}/bases/${commit}`, commit };
}

/** Each attempt has refs of its own, so a late result cannot pass for its successor's. */
export function attemptRefs(ticket: Ticket): Record<"folder" | "job" | "work" | "record", string> {
  const folder = refName("transit", ticket.runKey, "nodes", ticket.node, String(ticket.attempt));
  return { folder, job: `${folder}/job`, work: `${folder}/work`, record: `${folder}/record` };
}

/** Where a worker's clone keeps an attempt's work until the git remote has it. */
export function undeliveredRef({ runKey, node, attempt }: Ticket): string {
  return refName("undelivered", runKey, node, String(attempt));
}

export function activityId({ runKey, node, attempt }: Ticket): string {
  return `${runKey}/${node}/${attempt}`;
}
