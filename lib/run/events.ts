import * as z from "zod";
import { usageSchema } from "../plan/budget";
import { STEP_STATUSES } from "../plan/design/authored-step";
import { outcomeSchema, repoPathSchema } from "../plan/outcome";
import { savedSchema } from "../plan/saved";
import { commandResultSchema, headsSchema, workSchema } from "../plan/work";
import { ADDITION_EVENTS } from "./additions/events";
import { blameSchema } from "./blame/verdict";
import { commentSchema } from "./comment";
import { landingChoicesSchema, requestSchema } from "./landing";
import { proposalSchema } from "./proposal";
import { remoteStatusSchema } from "./remote-status";

/** Raised only when an older release would misread an event. New optional keys do not count. */
export const EVENT_VERSION = 1;

export const processSchema = z.object({ pid: z.number(), startedAt: z.string() });
export type RecordedProcess = z.infer<typeof processSchema>;

export const retrySchema = z.object({
  node: z.string(),
  note: z.string().optional(),
  model: z.string().optional(),
});
export type Retry = z.infer<typeof retrySchema>;

const node = z.string();
const stage = z.string();
const paths = z.array(repoPathSchema);
const results = z.array(commandResultSchema);
/** Repository name to the tree that was checked. The first release did not record it. */
const trees = headsSchema.optional();

/** Those of a design's own gates that a decision passes, and its answer to the first. */
const passing = { gates: z.array(node).optional(), answer: z.string().optional() };

function event<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), ...shape });
}

export const eventSchema = z.discriminatedUnion("type", [
  // What people decide.
  event("run.created", { proposal: proposalSchema }),
  event("run.amended", { proposal: proposalSchema, rerun: z.array(node) }),
  event("run.approved", { hash: z.string(), ...passing }),
  event("run.rejected", {}),
  event("run.discarded", {}),
  /** `edited` are the authored steps that a person has changed since their verification. */
  event("run.continued", { stage, ...passing, edited: z.array(node).optional() }),
  event("run.stop-requested", {}),
  event("run.resumed", { waiveBaseline: z.boolean() }),
  event("run.rewound", { wave: z.number() }),
  /** `heads` is where the result goes back to, if it held work that was since dropped. */
  event("run.ended", { heads: headsSchema.optional() }),
  /** `comments` are those that its notes deliver. */
  event("nodes.retried", { retries: z.array(retrySchema), comments: z.array(z.int()).optional() }),
  event("comment.saved", { comment: commentSchema }),
  event("comments.deleted", { ids: z.array(z.int()) }),
  event("node.dropped", { node }),
  /** The node goes back to the work that it had when it was last sent back. */
  event("retry.dropped", { node }),
  /** A message to its running worker, or the answer to its question. */
  event("node.told", { node, text: z.string() }),
  event("node.stop-requested", { node }),
  /** With `carryOn`, its worker asked for the files and has yet to change them. */
  event("paths.granted", { node, paths, carryOn: z.boolean().optional() }),
  event("paths.dropped", { node, paths }),
  event("landing.started", { process: processSchema, choices: landingChoicesSchema.optional() }),
  event("landing.stop-requested", {}),
  event("landing.refused", { reason: z.string(), results }),
  event("landing.proposed", { urls: z.array(z.string()) }),
  event("run.landed", {
    heads: headsSchema,
    squash: z.boolean(),
    unticked: z.array(z.string()).optional(),
  }),

  // What the approved policies decide.
  event("paths.claimed", { node, paths, inRepair: z.boolean().optional() }),
  /** The failed check `command` goes back to `nodes`, which are told `note`. */
  event("repair.started", { stage, nodes: z.array(node), command: z.string(), note: z.string() }),
  event("limit.reset", { nodes: z.array(node) }),
  event("gate.passed", { stage }),

  // What happens.
  event("run.halted", { state: z.enum(["stopped", "interrupted", "blocked"]), reason: z.string() }),
  event("request.changed", { request: requestSchema }),
  event("branch.moved", { heads: headsSchema }),
  event("baseline.checked", { trees, results }),
  event("steps.inspected", {
    steps: z.array(
      z.object({ node, status: z.enum(STEP_STATUSES), byPerson: z.boolean().optional() }),
    ),
  }),
  event("gates.skipped", { stage }),
  /** How many surprises a person would be shown at this gate. */
  event("gate.inspected", { stage, surprises: z.number() }),
  event("attempt.started", { node, attempt: z.number(), slot: z.number() }),
  event("attempt.located", { node, attempt: z.number(), whereabouts: remoteStatusSchema }),
  event("attempt.spent", { node, attempt: z.number(), usage: usageSchema }),
  event("node.asked", { node, attempt: z.number(), text: z.string() }),
  /** The running worker was given the message at this place in its node's conversation. */
  event("attempt.heard", {
    node,
    attempt: z.number(),
    message: z.number(),
    /** It ended the worker's wait for an answer. */
    answers: z.boolean().optional(),
  }),
  event("attempt.finished", { node, attempt: z.number(), outcome: outcomeSchema }),
  /** It has nothing to do on the tree as it stands, so no worker is started. */
  event("node.skipped", { node, reason: z.string() }),
  event("node.reacted", { node, failure: z.string(), note: z.string().optional() }),
  event("worktrees.audited", {
    edits: z.array(z.object({ node, work: z.array(workSchema), byHand: z.boolean() })),
    /** The nodes whose worktrees could not be read. */
    failures: z.array(z.object({ node, message: z.string() })).optional(),
  }),
  /** What worktrees held besides the work that merges. It decides nothing. */
  event("work.saved", { saved: z.array(savedSchema) }),
  event("checkout.changed", { stage, changes: z.array(z.string()) }),
  event("wave.merged", { stage, heads: headsSchema }),
  event("wave.conflicted", { stage, node, paths: z.array(z.string()) }),
  /** `heads` differs from the merge's when a fixing check rewrote files. */
  event("wave.checked", {
    stage,
    heads: headsSchema,
    trees,
    results,
    failedFormatters: results.optional(),
  }),
  /** What a landing would put on the branches. */
  event("trees.checked", { heads: headsSchema, trees, results }),
  event("wave.blamed", { stage, blame: blameSchema }),

  ...ADDITION_EVENTS,
]);
export type RunEvent = z.infer<typeof eventSchema>;
export type EventOf<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;

export const entrySchema = z.object({
  v: z.literal(EVENT_VERSION),
  /** Milliseconds since 1970. */
  at: z.number(),
  by: z.enum(["cli", "dashboard", "runner"]),
  /** Stored with the decision that sets work going, so no run is ever running without one. */
  runner: processSchema.optional(),
  event: eventSchema,
});
/** One row of a run's log. */
export type Entry = z.infer<typeof entrySchema>;
export type Actor = Entry["by"];
