import { composeBrief, FIRST_ATTEMPT } from "../briefs/brief";
import { usesWorker } from "../plan/design/subtasks";
import { detailsOf, type NodeDetails } from "./node-details";
import type { Review } from "./review";

/** A node's details as the plan alone gives them. */
export function plannedDetails(
  { plan, findings, terms, scene, steps }: Review,
  id: string,
): NodeDetails | null {
  const node = plan?.nodes.find((candidate) => candidate.id === id);
  if (!plan || !node) return null;
  const details = detailsOf(plan, node, findings, terms?.settings);
  const mark = scene?.cards.find((card) => card.id === id)?.mark;
  if (!usesWorker(node)) return { ...details, mark, step: steps?.find((one) => one.node === id) };

  const labels = Object.fromEntries(terms?.repos.map(({ name, label }) => [name, label]) ?? []);
  const text = composeBrief(plan, node, { ...FIRST_ATTEMPT, labels });
  const caption = "What its first attempt is told. The run adds what earlier waves did.";
  return { ...details, mark, brief: { text, caption } };
}
