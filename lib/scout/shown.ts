// A plan is made from true values, and people are told of it in masked ones. The scout's own process
// masks them, since a later reader may have another environment, or find other env files.
import { readPlan } from "../formats/read-plan";
import type { Dossier } from "../plan/dossier";
import type { Finding } from "../plan/finding";
import { wavesOf } from "../plan/waves";
import { maskValue, type Mask } from "../process/masking";
import { patchBetween } from "../text/patch";

/** What a scout's report takes from its draft. */
export interface ShownDraft {
  title: string | null;
  verdict: NonNullable<Dossier["verdict"]> | null;
  assessment: string | null;
  critic: NonNullable<Dossier["critic"]> | null;
  waves: string[][];
  /** What a revision changes. Absent until there is a draft, and `null` if it is too much. */
  patch?: string | null;
}

interface Drafted {
  text: string | null;
  revises: { text: string } | null;
  shown?: ShownDraft;
}

export function maskDraft({ text, revises }: Drafted, mask: Mask): ShownDraft {
  const plan = text === null ? null : readPlan(text).plan;
  const told = {
    title: plan?.title ?? null,
    assessment: plan?.dossier.suitability ?? null,
    critic: plan?.dossier.critic ?? null,
    waves: plan ? wavesOf(plan) : [],
    patch: revises && text !== null ? patchBetween(revises.text, text) : undefined,
  };
  return { ...maskValue(told, mask), verdict: plan?.dossier.verdict ?? null };
}

/** Release 0.1 masked the draft itself. */
export function shownDraft(scout: Drafted): ShownDraft {
  return scout.shown ?? maskDraft(scout, (text) => text);
}

export function maskFindings(findings: Finding[], mask: Mask): Finding[] {
  return findings.map((one) => ({ ...maskValue(one, mask), code: one.code }));
}
