import { stat } from "node:fs/promises";
import { admitPlanPath } from "../control/plans";
import { probeToolchains, reviewPlanFile, type PlanAddress } from "../control/review";
import type { Options } from "../settings/settings";
import { OFFER_KINDS, offersOf, type Offer, type Review } from "../view/review";
import { reviewDraft } from "./reviews";
import { requireShownProbes, type Probe } from "./shown-probes";

export interface PlanPage {
  address: PlanAddress;
  review: Review;
  offers: Offer[];
  unfinishedRun: string | null;
  stamp: string;
}

/** Changes whenever the file does. */
export async function planStamp(repoDir: string, file: string): Promise<string> {
  const stats = await admitPlanPath(repoDir, file)
    .then(stat)
    .catch(() => null);
  return stats ? `${stats.size}:${stats.mtimeMs}` : "gone";
}

/** An address names only the kinds of offers that are accepted, so a link cannot carry a command. */
export async function planPage(
  repoDir: string,
  file: string,
  accepted: string[],
): Promise<PlanPage> {
  const stamp = await planStamp(repoDir, file);
  const plain = await reviewPlanFile({ repoDir, file });
  const taken = OFFER_KINDS.filter(
    (kind) => accepted.includes(kind) && plain.offers[kind].length > 0,
  );
  const flags: Options = Object.fromEntries(taken.map((kind) => [kind, plain.offers[kind]]));
  const address = { repoDir, file, flags };
  const draft = taken.length > 0 ? await reviewPlanFile(address) : plain;
  return {
    address,
    review: await reviewDraft(repoDir, draft),
    offers: draft.proposal ? offersOf(draft.offers) : [],
    unfinishedRun: draft.unfinishedRun,
    stamp,
  };
}

export async function probePlanFile(
  address: PlanAddress,
  shown: Probe[],
): Promise<Record<string, boolean>> {
  const { reading } = await reviewPlanFile(address);
  return probeToolchains(requireShownProbes(reading.plan, shown));
}
