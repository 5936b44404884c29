import type { Finding } from "../plan/finding";
import type { Plan, PlanNode } from "../plan/plan";
import { hashOf } from "../text/hash";
import { layOut } from "../view/picture/lay-out";
import type { Picture } from "../view/picture/picture";
import { planScene, sketchPlan } from "../view/plan-scene";
import type { CardStatus, Scene } from "../view/scene";

const KEPT_PICTURES = 50;

/** Least recently used first. */
const pictures = new Map<string, Promise<Picture>>();

/** A live run asks for its scene at every event, and lays it out once. */
function pictureOf(plan: Plan): Promise<Picture> {
  const hash = hashOf(JSON.stringify(plan.nodes));
  const picture = pictures.get(hash) ?? layOut(sketchPlan(plan));
  pictures.delete(hash);
  pictures.set(hash, picture);
  for (const old of [...pictures.keys()].slice(0, -KEPT_PICTURES)) pictures.delete(old);
  return picture;
}

export async function sceneOf(
  plan: Plan,
  findings: Finding[],
  statusOf: (node: PlanNode) => CardStatus,
): Promise<Scene> {
  return planScene(plan, await pictureOf(plan), findings, statusOf);
}
