import * as z from "zod";

/** Where an attempt stands that was sent to another machine. */
export const whereaboutsSchema = z.object({
  /** `unclaimed` has been queued for a while; `unreachable` is Temporal, and `lost` the machine. */
  phase: z.enum(["sent", "unclaimed", "claimed", "unreachable", "lost"]),
  machine: z.string().optional(),
});
export type Whereabouts = z.infer<typeof whereaboutsSchema>;
