import * as z from "zod";
import { allOf } from "../../text/list";

const BLAME_VERDICTS = [
  /** Each of `nodes` fails the check without the others, and it passes without them. */
  "culprit",
  /** `nodes` pass apart and fail together. */
  "together",
  /** The tree without the wave passed earlier, and now fails the same way. */
  "not-from-wave",
  "already-failing",
  /** It both passed and failed on one tree. */
  "flaky",
  "cannot-tell",
] as const;
export type BlameVerdict = (typeof BLAME_VERDICTS)[number];

export const blameSchema = z.object({
  check: z.string(),
  /** The changes found to fail the check; empty when none was. */
  nodes: z.array(z.string()),
  runs: z.number(),
  /** Absent where an older release bisected, without confirming what it found. */
  verdict: z.enum(BLAME_VERDICTS).optional(),
  /** What `nodes` cannot be tried without. The check passes with these changes. */
  buildsOn: z.array(z.string()).optional(),
});
export type Blame = z.infer<typeof blameSchema>;

/** The workers to which a failed check can go back without a person's judgement. */
export function sureCulprits(blame: Blame | undefined): string[] {
  return blame?.verdict === "culprit" ? blame.nodes : [];
}

export function verdictOf({ verdict, nodes }: Blame): BlameVerdict {
  return verdict ?? (["already-failing", "culprit"] as const)[nodes.length] ?? "together";
}

export function describeBlame(blame: Blame): string {
  const names = allOf(blame.nodes);
  switch (verdictOf(blame)) {
    case "culprit":
      return blame.nodes.length === 1
        ? `The change from ${names} breaks it.`
        : `The changes from ${names} each break it.`;
    case "together":
      return `The changes from ${names} break it only together.`;
    case "not-from-wave":
      return "The failure is not from this wave: the tree without it passed before, and now fails too.";
    case "already-failing":
      return "It was already failing without this wave.";
    case "flaky":
      return "It both passes and fails on the same tree, so Wavegate cannot tell whether a change is at fault.";
    case "cannot-tell":
      return "Wavegate cannot tell which change breaks it.";
  }
}
