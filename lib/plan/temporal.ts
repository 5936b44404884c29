import * as z from "zod";

export const addressSchema = z
  .string()
  .regex(/^([\w.-]+|\[[\da-f:]+\]):\d{1,5}$/i, "Expected HOST:PORT");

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

/** What approving a run with remote workers means, for the review. */
export function describeRemoteTerms(temporal: Temporal): [name: string, text: string][] {
  const { address, namespace, queue, tls, gitRemote } = temporal;
  return [
    [
      "Runs on",
      `Remote workers on the queue ${queue} at ${address} (namespace ${namespace}` +
        `${tls ? ", TLS" : ""}), with their own logins and ignored files. Checks run here. ` +
        "A remote node has no worktree here to edit by hand.",
    ],
    [
      "Pushes",
      `The base, with its history, will be pushed to ${gitRemote}, and so will work and ` +
        "transcripts. Their refs, under refs/wavegate/transit/, are deleted afterwards.",
    ],
  ];
}
