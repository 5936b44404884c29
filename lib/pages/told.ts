import { loadSpec } from "../attempt/journal";
import { createMask } from "../process/masking";
import { attemptFolder } from "../store/paths";
import type { StoredBrief } from "../view/run-details";

/** Reads what a run's attempts were told from their records, and masks it. */
export function storedBriefs(run: string): StoredBrief {
  const mask = createMask(process.env, []);
  return (node, attempt) => {
    const spec = loadSpec(attemptFolder(run, node, attempt));
    if (!spec) return null;
    const { brief, prompt } = spec.masked ?? { brief: spec.brief, prompt: spec.resume?.prompt };
    return { brief: mask(brief), prompt: prompt && mask(prompt) };
  };
}
