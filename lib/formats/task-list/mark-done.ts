import type { Report } from "../../plan/report";
import type { ListedTask } from "../../plan/task-list";
import { bullets, document } from "../../text/markdown";
import { withinFence, withoutFence } from "../in-fence";
import type { Named } from "./find-again";
import { PHASE_FILE } from "./gsd";
import { setStatuses, tickBoxes } from "./tick";

interface Finished extends ListedTask {
  report?: Report;
  changed: string[];
}

/** A list's bytes with these tasks done, whichever kind it is. `listed` is all that the run read. */
export function markDone(bytes: Uint8Array, finished: Finished[], listed?: Named[]): Uint8Array {
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (!/^\s*\{/.test(withoutFence(text))) return tickBoxes(bytes, finished, listed);
  return new TextEncoder().encode(withinFence(text, (list) => setStatuses(list, finished, listed)));
}

/** The summaries that a GSD phase lacks for these plans. `names` are the files in its folder. */
export function summariesFor(names: string[], finished: Finished[]): [string, string][] {
  return finished.flatMap(({ id, title, report, changed, hasStepForPerson }) => {
    const own = names.filter((name) => PHASE_FILE.exec(name)?.[1] === id);
    const [plan] = own;
    if (!plan || own.some((name) => name.endsWith("SUMMARY.md"))) return [];
    const text = document(`${id}: ${title}`, [
      ["What was done", report?.notes || "The worker's report has no notes."],
      ["Verification", report?.verification],
      ["Deviations", bullets(report?.interface_deviations?.map((one) => one.description) ?? [])],
      ["Files changed", bullets(changed)],
      ["For a person", hasStepForPerson ? "The plan has a step that no worker can do." : ""],
    ]);
    return [[plan.replace(/PLAN\.md$/, "SUMMARY.md"), text]];
  });
}
