import { checkText } from "../draft/check-text";
import { readSource } from "../draft/plan-file";
import { valueOf } from "../formats/edit/apply-change";
import { withOwnKeys } from "../formats/edit/own-keys";
import { printDocument, printJson } from "../formats/edit/print";
import { reconcile } from "../formats/edit/reconcile";
import { withinFence } from "../formats/in-fence";
import { isRecord } from "../formats/source/source";
import type { Finding } from "../plan/finding";
import { originKeys } from "./material";
import type { Scout } from "./record";
import { withAssessment, type Reasons } from "./suitability";

/** What the scout hands in, as the text of a plan. */
export interface Draft {
  text: string | null;
  unsuitable: boolean;
  findings: Finding[];
  reasons?: Reasons;
}

const typed = (type: string, keys: string): [string, object][] =>
  keys.split(" ").map((key) => [key, { type: [type, "null"] }]);

/** Loose on purpose: the reader of plans explains a mistake far better than a schema does. */
export const DRAFT_SCHEMA = {
  type: "object",
  properties: Object.fromEntries([
    ...typed("string", "verdict suitability_assessment alternative"),
    ...typed(
      "array",
      "suitability_answers interface_contracts scaffolds file_ownership waves wiring",
    ),
    ...typed("object", "quality_gates pre_mortem"),
  ]),
  additionalProperties: true,
};

/** What others record. The scout cannot vouch for its own plan, nor report work as done. */
const RECORDS = [
  "critic_report",
  "completion_reports",
  "completion_date",
  "state",
  "task_list",
  "source_issue",
];

export function unusableDraft(message: string): Draft {
  const remedy = "Hand in the whole plan as one JSON object.";
  const findings: Finding[] = [{ code: "NO-PLAN", severity: "error", message, remedy }];
  return { text: null, unsuitable: false, findings };
}

export async function judgeDraft(scout: Scout, result: unknown): Promise<Draft> {
  if (!isRecord(result) || Object.keys(result).length === 0)
    return unusableDraft("The scout handed in no plan.");
  const { revises, output, repo } = scout;
  const own = Object.entries(result).filter(
    ([key, value]) => value !== null && !RECORDS.includes(key),
  );
  const { document, findings, reasons } = withAssessment(Object.fromEntries(own), revises !== null);

  const print = /\.json$/i.test(output ?? "") ? printJson : printDocument;
  const text = revises
    ? withinFence(revises.text, (plan) => revisedText(plan, document))
    : print({ ...document, ...originKeys(scout.material) });
  const source = { file: revises?.file ?? repo.dir, text };
  const reading = await checkText(source, repo, scout.options);
  const format = revises ? readSource(revises, {}).format : "impl";
  if (reading.format !== format) {
    return unusableDraft(
      `The result is not ${format === "impl" ? "an IMPL document" : "a sprint contract"}.`,
    );
  }
  return {
    text,
    reasons,
    unsuitable: reading.plan?.dossier.verdict === "NOT_SUITABLE",
    findings: [...findings, ...reading.findings.filter(({ code }) => code !== "NOT-SUITABLE")],
  };
}

/** Keeps the person's comments and own keys. A critic's report was about the plan as it was. */
function revisedText(text: string, document: Record<string, unknown>): string {
  const before = valueOf(text);
  const kept = Object.entries(isRecord(before) ? before : {}).filter(
    ([key]) => key !== "critic_report" && RECORDS.includes(key),
  );
  return reconcile(text, withOwnKeys(before, { ...Object.fromEntries(kept), ...document }));
}
