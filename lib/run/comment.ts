import * as z from "zod";

export const MAX_QUOTE = 200;
const MAX_TEXT = 50_000;

/** What a person has written about a line of a diff, or about a whole file. */
export const writtenSchema = z.object({
  /** The worker that is to get it. */
  node: z.string(),
  label: z.string(),
  /** The version of the file's diff that it was written on. */
  version: z.string(),
  side: z.enum(["old", "new"]),
  /** `null` for the whole file. */
  line: z.int().positive().nullable(),
  quote: z.string().max(MAX_QUOTE),
  text: z
    .string()
    .trim()
    .min(1, "A comment cannot be empty.")
    .max(MAX_TEXT, `A comment can have at most ${MAX_TEXT} characters.`),
});
export type Written = z.infer<typeof writtenSchema>;

export const commentSchema = writtenSchema.extend({
  id: z.int(),
  /** The work that it is about was rewound. It can be read, but is never sent. */
  rewound: z.boolean().optional(),
});
/** A comment that has not been sent. Sending makes it a note in its node's conversation. */
export type Comment = z.infer<typeof commentSchema>;

export function placeName({ side, line }: Pick<Written, "side" | "line">): string {
  if (line === null) return "the whole file";
  return `${side === "old" ? "removed line" : "line"} ${line}`;
}
