import * as z from "zod";

/** What a plan says to its reviewer and its workers, apart from the graph. Text is Markdown. */
export const dossierSchema = z.object({
  verdict: z.enum(["SUITABLE", "SUITABLE_WITH_CAVEATS", "NOT_SUITABLE"]).optional(),
  suitability: z.string().optional(),
  acceptance: z.array(z.string()),
  contracts: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      definition: z.string(),
      location: z.string(),
    }),
  ),
  scaffolds: z.array(
    z.object({ repo: z.string(), path: z.string(), contents: z.string(), importPath: z.string() }),
  ),
  overallRisk: z.string().optional(),
  risks: z.array(
    z.object({
      scenario: z.string(),
      likelihood: z.string(),
      impact: z.string(),
      mitigation: z.string(),
    }),
  ),
  knownIssues: z.array(
    z.object({
      title: z.string(),
      description: z.string(),
      status: z.string(),
      workaround: z.string(),
    }),
  ),
  checklist: z.array(
    z.object({
      title: z.string(),
      items: z.array(z.object({ description: z.string(), command: z.string() })),
    }),
  ),
  critic: z
    .object({
      verdict: z.string(),
      summary: z.string(),
      reviews: z.array(
        z.object({ node: z.string(), verdict: z.string(), issues: z.array(z.string()) }),
      ),
    })
    .optional(),
  /** What an earlier execution recorded in the file. A run starts afresh regardless. */
  history: z
    .object({
      state: z.string(),
      completedOn: z.string().optional(),
      reports: z.array(
        z.object({
          node: z.string(),
          status: z.string(),
          commit: z.string(),
          files: z.array(z.string()),
          notes: z.string(),
        }),
      ),
    })
    .optional(),
});
export type Dossier = z.infer<typeof dossierSchema>;

export function emptyDossier(): Dossier {
  return {
    acceptance: [],
    contracts: [],
    scaffolds: [],
    risks: [],
    knownIssues: [],
    checklist: [],
  };
}
