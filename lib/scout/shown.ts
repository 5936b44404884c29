// A scout's record holds true values, since a plan is made from them. People get these instead.
import type { Finding } from "../plan/finding";
import { createMask, findEnvFiles, type Mask } from "../process/masking";
import { patchBetween } from "../text/patch";
import type { Scout } from "./record";

/** Hides what the scout's transcripts hide. */
export function maskOf({ envFiles = [] }: Scout): Mask {
  return createMask(process.env, findEnvFiles(envFiles));
}

export function shownFindings(findings: Finding[], mask: Mask): Finding[] {
  return findings.map((one) => ({ ...one, message: mask(one.message), remedy: mask(one.remedy) }));
}

/** What a revision changes. `undefined` until there is a draft, and `null` if it is too much. */
export function shownPatch(scout: Scout): string | null | undefined {
  if (!scout.revises || scout.text === null) return undefined;
  const patch = patchBetween(scout.revises.text, scout.text);
  return patch && maskOf(scout)(patch);
}
