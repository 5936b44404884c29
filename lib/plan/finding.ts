import * as z from "zod";

/** Something wrong with a plan. An error blocks approval; a warning does not. */
export const findingSchema = z.object({
  code: z.string(),
  severity: z.enum(["error", "warning"]),
  message: z.string(),
  remedy: z.string(),
  node: z.string().optional(),
  line: z.number().optional(),
  /** Present when giving `node` this file settles the finding. */
  fix: z.object({ repo: z.string(), path: z.string() }).optional(),
});
export type Finding = z.infer<typeof findingSchema>;

export function hasErrors(findings: readonly Finding[]): boolean {
  return findings.some((finding) => finding.severity === "error");
}
