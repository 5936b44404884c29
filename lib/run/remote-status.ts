import * as z from "zod";

/** Where an attempt stands that was sent to another machine. */
export const remoteStatusSchema = z.object({
  phase: z.enum([
    "sent",
    /** It has waited a while, and workers are busy with the run's other attempts. */
    "queued",
    /** It has waited a while, and no worker has any attempt of the run. */
    "unclaimed",
    "claimed",
    /** Temporal does not answer. */
    "unreachable",
    /** Its machine fell silent. */
    "lost",
  ]),
  machine: z.string().optional(),
});
export type RemoteStatus = z.infer<typeof remoteStatusSchema>;

export function describeLoss(status: RemoteStatus | undefined): string | undefined {
  if (status?.phase !== "lost") return undefined;
  return `${status.machine} fell silent. Its spend counts, and its work stays on that machine.`;
}
