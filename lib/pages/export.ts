import path from "node:path";
import { userEnvironment } from "../control/launch";
import { readPlanFile } from "../draft/plan-file";
import { valueOf } from "../formats/edit/apply-change";
import { printJson } from "../formats/edit/print";
import { reconcile } from "../formats/edit/reconcile";
import { equivalentImpl, withRecord } from "../formats/export-impl";
import { withoutFence } from "../formats/in-fence";
import { isRecord } from "../formats/source/source";
import { envFilesToCopy } from "../git/copied-files";
import { createMask, maskValue, variablesIn } from "../process/masking";
import { implRecordOf } from "../run/impl-record";
import type { Run } from "../run/run";
import { loadRun } from "../store/runs";
import { designStateOf } from "./export-record";

export interface Export {
  /** A name for the file. */
  name: string;
  text: string;
  /** What the text holds. */
  value: unknown;
}

/** The plan that is in force, with what the run has done so far. */
export async function exportRun(id: string): Promise<Export> {
  const run = await loadRun(id);
  const { plan, source, repos, settings } = run.proposal;
  const isDesign = plan.format === "design";
  const plain = isDesign
    ? printJson({ design: designOf(run), state: designStateOf(run) })
    : withRecord(
        plan.format === "impl" ? withoutFence(source.text) : equivalentImpl(plan),
        implRecordOf(run),
      );

  // A scout may have put a value of theirs into the plan. A run whose checkout is gone has none.
  const envFiles = await envFilesToCopy(repos[0].dir, settings.copy).catch(() => []);
  // Only what looks secret, since an export must still run, and may well say "production".
  const masks = [userEnvironment(), ...envFiles.map(variablesIn)].map((env) => createMask(env, []));
  const mask = (text: string): string => masks.reduce((masked, next) => next(masked), text);
  // Values first, because a bare `[masked]` would read as a list. Only comments are left after that.
  const value = maskValue(valueOf(plain), mask);
  const text = mask(reconcile(plain, value));
  return { name: isDesign ? `${id}.bundle.json` : `IMPL-${id}.yaml`, text, value };
}

/** A run may have been started from a bundle, which holds its design or names its file. */
function designOf({ proposal: { source } }: Run): unknown {
  const value = valueOf(withoutFence(source.text));
  const design = isRecord(value) && !("nodes" in value) ? value.design : value;
  if (typeof design !== "string") return design;
  return valueOf(readPlanFile(path.resolve(path.dirname(source.file), design)).source.text);
}
