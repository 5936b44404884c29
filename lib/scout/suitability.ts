import * as z from "zod";
import type { Finding } from "../plan/finding";

export const QUESTIONS = [
  "Does the work split into at least two disjoint groups of files?",
  "Can every part be specified without first hunting for a cause?",
  "Can every interface between agents be written down now?",
  "Which requested items are already done, partly done, or still to do?",
  "Does running in parallel save more than it costs?",
];
/** The one that is not answered with yes or no. */
const OPEN_QUESTION = 3;

const words = z.string().trim().min(1);
const yesOrNo = z.boolean().transform((yes) => (yes ? "Yes" : "No"));
const answersSchema = z
  .array(z.object({ answer: z.union([words, yesOrNo]), evidence: words }))
  .length(QUESTIONS.length);

const ALTERNATIVE = "**Alternative.**";

type Document = Record<string, unknown>;

/** Why the scout judged as it did. */
export interface Reasons {
  conclusion: string;
  alternative: string | null;
  /** Empty if it answered in prose. */
  answers: { question: string; answer: string; evidence: string; isObstacle: boolean }[];
}

/**
 * Checks the five answers against the verdict, and writes them and the alternative into
 * `suitability_assessment`, which is where the format keeps them.
 */
export function withAssessment(
  { suitability_answers: given, alternative, ...document }: Document,
  isRevision: boolean,
): { document: Document; findings: Finding[]; reasons?: Reasons } {
  const findings: Finding[] = [];
  const report = (severity: Finding["severity"], message: string, remedy: string): void =>
    void findings.push({ code: "SUITABILITY", severity, message, remedy });
  const answers = (answersSchema.safeParse(given).data ?? []).map(({ answer, evidence }, at) => ({
    question: QUESTIONS[at] ?? "",
    answer: sentence(answer),
    evidence,
    isObstacle: at !== OPEN_QUESTION && /^no\b/i.test(answer),
  }));
  const written = words.safeParse(document.suitability_assessment).data;
  const instead = words.safeParse(alternative).data;
  const isUnsuitable = document.verdict === "NOT_SUITABLE";

  const answerAll = 'Give five "suitability_answers" in order, each with "answer" and "evidence".';
  if (given && answers.length === 0) {
    report("error", "Not all five questions have an answer with evidence.", answerAll);
  } else if (!given && !isRevision) {
    // Other scouts answer in prose, which code cannot check but a person can.
    report(
      "warning",
      "The five questions were not answered one by one.",
      "Read the assessment with care.",
    );
  }
  const no = answers.findIndex(({ isObstacle }) => isObstacle);
  if (no >= 0 && !isUnsuitable) {
    const remedy =
      "Make the verdict NOT_SUITABLE and give an alternative, or plan around the obstacle.";
    report("error", `Question ${no + 1} is answered no, yet the work is judged suitable.`, remedy);
  }
  if (isUnsuitable && !instead && (given || !(written ?? document.suitability_reasoning))) {
    report(
      "error",
      "NOT_SUITABLE comes without an alternative.",
      'Say what to do instead in "alternative".',
    );
  }
  if (answers.length === 0 && !instead) return { document, findings };

  const list = answers.map(({ question, answer, evidence }, at) =>
    `${at + 1}. **${question}** ${answer} ${evidence}`.replaceAll("\n", "\n   "),
  );
  // A revision may hand back the assessment that was composed here before.
  const conclusion =
    written?.split(`1. **${QUESTIONS[0]}**`)[0]?.split(ALTERNATIVE)[0]?.trim() ?? "";
  const parts = [conclusion, instead && `${ALTERNATIVE} ${instead}`, list.join("\n")];
  const assessment = `${parts.filter(Boolean).join("\n\n")}\n`;
  const { title, feature_slug, verdict, ...rest } = document;
  const head = { title, feature_slug, verdict, suitability_assessment: assessment };
  const reasons = { conclusion, alternative: instead ?? null, answers };
  return { document: { ...head, ...rest, ...head }, findings, reasons };
}

function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1).replace(/(?<![.!?])$/, ".");
}
