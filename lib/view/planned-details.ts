import { composeBrief, FIRST_ATTEMPT } from "../briefs/brief";
import { claimRules } from "../briefs/claims";
import { budgetSchema, NO_USAGE, remaining } from "../plan/budget";
import { usesWorker } from "../plan/design/subtasks";
import { detailsOf, type NodeDetails } from "./node-details";
import type { Review } from "./review";

/** A node's details as the plan alone gives them. */
export function plannedDetails(
  { plan, findings, terms, scene, steps, budget }: Review,
  id: string,
): NodeDetails | null {
  const node = plan?.nodes.find((candidate) => candidate.id === id);
  if (!plan || !node) return null;
  const details = detailsOf(plan, node, findings, terms?.settings);
  const mark = scene?.cards.find((card) => card.id === id)?.mark;
  if (!usesWorker(node)) return { ...details, mark, step: steps?.find((one) => one.node === id) };

  const labels = Object.fromEntries(terms?.repos.map(({ name, label }) => [name, label]) ?? []);
  const ceilings = budgetSchema.safeParse(budget).data;
  const text = composeBrief(plan, node, {
    ...FIRST_ATTEMPT,
    labels,
    claimRules: terms ? claimRules(terms.settings, node) : undefined,
    workplace: terms?.settings,
    limits: ceilings && remaining(ceilings, NO_USAGE),
  });
  const caption = "What its first attempt is told. The run adds what earlier waves did.";
  return { ...details, mark, brief: { text, caption } };
}
