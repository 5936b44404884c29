import * as z from "zod";

export const commandSchema = z.object({
  command: z.string(),
  /** Without a shell, the command is split into words and run directly. */
  shell: z.boolean(),
  /** The toolchain that the command needs. */
  runtime: z.string().optional(),
});
export type Command = z.infer<typeof commandSchema>;
