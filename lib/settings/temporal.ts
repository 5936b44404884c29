import * as z from "zod";
import { subtasksOf, dutyOf, usesWorker } from "../plan/design/subtasks";
import type { Plan, PlanNode } from "../plan/plan";

export const TEMPORAL_DEFAULTS = { namespace: "default", queue: "wavegate" };

export const addressSchema = z
  .string()
  .regex(/^([\w.-]+|\[[\da-f:]+\]):\d{1,5}$/i, "Expected HOST:PORT");

/** A namespace or a queue. Pages offer them in a command to copy, so they hold nothing of a shell's. */
export const temporalNameSchema = z
  .string()
  .regex(/^\w[\w.-]*$/, "Expected letters, digits, . _ or -");

/** Where a run's attempts go. It holds no secret: those stay in each machine's environment. */
export const temporalSchema = z.object({
  address: addressSchema,
  namespace: z.string(),
  queue: z.string(),
  tls: z.boolean(),
  /** The remote that carries commits, by its name in this machine's clone. */
  gitRemote: z.string(),
  /** A worker that is silent for this long is lost. */
  heartbeatSeconds: z.number(),
});
export type Temporal = z.infer<typeof temporalSchema>;

/** Scripts, authors and referees need this machine's files, so they stay on it. */
export function canTravel(node: PlanNode): boolean {
  return usesWorker(node) && !node.swarm && dutyOf(node) !== "author";
}

export function needsLocalWorker({ nodes }: Pick<Plan, "nodes">): boolean {
  const all = nodes.flatMap((node) => [node, ...subtasksOf(node)]);
  return all.some((node) => usesWorker(node) && !canTravel(node));
}

export function workerCommand({ address, namespace, queue, tls }: Temporal): string {
  const words = [
    `wavegate remote-worker --temporal ${address}`,
    namespace !== TEMPORAL_DEFAULTS.namespace && `--temporal-namespace ${namespace}`,
    queue !== TEMPORAL_DEFAULTS.queue && `--temporal-queue ${queue}`,
    tls && "--temporal-tls",
  ];
  return words.filter(Boolean).join(" ");
}

/** What approving a run with remote workers means, for the review. */
export function describeRemoteTerms(temporal: Temporal): [name: string, text: string][] {
  const { address, namespace, queue, tls, gitRemote } = temporal;
  return [
    [
      "Runs on",
      `Remote workers on the queue ${queue} at ${address} (namespace ${namespace}` +
        `${tls ? ", TLS" : ""}), with their own logins and ignored files. Checks run here.`,
    ],
    [
      "Conversation",
      "A remote worker cannot ask, or be sent a message or a file while it runs. It can be stopped " +
        "alone. A retry starts a new session, which is told the conversation so far.",
    ],
    [
      "Pushes",
      `The base, with its history, will be pushed to ${gitRemote}, and so will briefs, work and ` +
        "transcripts. Their refs, under refs/wavegate/transit/, are deleted afterwards.",
    ],
  ];
}
