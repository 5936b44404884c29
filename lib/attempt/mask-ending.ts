import * as z from "zod";
import { outcomeSchema, type Outcome } from "../plan/outcome";
import { maskValue, type Mask } from "../process/masking";
import { canonicalJson } from "../text/canonical-json";
import type { AttemptSpec } from "./spec";
import type { Ending } from "./tasks";

const OUTCOME_SCHEMA = z.toJSONSchema(outcomeSchema, { io: "input" });

/** What decisions and later workers read. A report's prose is for people, and is only kept masked. */
function decidedOn({ result, report }: Ending): NonNullable<Outcome["unmasked"]> {
  return { result, needs: report?.out_of_scope_deps, deviations: report?.interface_deviations };
}

/** The ending as people see it and, where masking changed what a decision reads, the truth. */
export function maskEnding<Ended extends Ending>(
  ended: Ended,
  spec: AttemptSpec,
  mask: Mask,
): Ended & Pick<Outcome, "unmasked"> {
  const masked = maskValue(ended, mask, [OUTCOME_SCHEMA, spec.answer, spec.task]);
  const shown = ended.session ? { ...masked, session: ended.session } : masked;
  const unmasked = decidedOn(ended);
  return canonicalJson(unmasked) === canonicalJson(decidedOn(shown))
    ? shown
    : { ...shown, unmasked };
}

/** No secret leaves its machine. A value that the plan's own condition spells out is none. */
export function forOtherMachines(outcome: Outcome, spec: AttemptSpec): Outcome {
  const { unmasked, session, ...shown } = outcome;
  const met = Object.entries(unmasked?.result ?? {}).filter(([name, value]) =>
    spec.conditions?.some(
      ({ field, equals }) => field === name && canonicalJson(equals) === canonicalJson(value),
    ),
  );
  if (met.length === 0) return shown;
  const result = { ...(shown.result as object), ...Object.fromEntries(met) };
  return { ...shown, unmasked: { result } };
}
